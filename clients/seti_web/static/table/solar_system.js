// The map: the discs with their bodies, the spaces, and the Sun, which shows what turns next.

import { svg } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { hasPicture, paths } from "./art.js";
import { chip, described, group, mapControl, paragraph } from "./controls.js";
import { alongRing, arc, at, cell, EDGE, innerRadius, outerRadius } from "./geometry.js";
import { polar, radiusOf, SUN, turned, within } from "./geometry.js";
import { bodyIcon, resourcePicture, signalIcon } from "./icons.js";
import { amountName, bodyName, lastWord, spaceName } from "./names.js";
import { drawPieces, pieceChips, piecesAt } from "./pieces.js";
import { isPlanet, planetDetails, planetThings } from "./planets.js";
import { present } from "./scene.js";
import { anomalyChips, drawAnomalies, drawStars, starInfo, tileSlots } from "./stars.js";
import * as things from "./things.js";

/** @import { Body } from "seti" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene */
export function drawSolarSystem(scene) {
  const spaces = scene.view.spaces.map((_body, space) => space);
  const map = svg(
    "svg",
    { viewBox: `${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`, role: "none" },
    svg(
      "g",
      { "aria-hidden": "true" },
      [3, 2, 1, 0].map((layer) => drawLayer(scene, layer)),
    ),
    spaces.map((space) => drawSpace(scene, space)),
    drawSun(scene),
    drawStars(scene),
    drawAnomalies(scene),
    svg(
      "g",
      { class: "labels", "aria-hidden": "true" },
      spaces.map((space) => drawLabel(scene, space)),
    ),
    drawPieces(scene),
    svg(
      "g",
      { class: "labels", "aria-hidden": "true" },
      spaces.map((space) => drawPrice(scene, space)),
    ),
  );
  return group(_("Solar system"), "map", map);
}

/**
 * A disc as it is printed, turned to its offset. It hides what it covers, as the real one does.
 * @param {Scene} scene
 * @param {number} layer
 */
function drawLayer(scene, layer) {
  const { offsets, nextDisc, oumuamua } = present(scene.table.solarSystem);
  const { cells, oumuamuaCell } = present(scene.catalog.layers[layer]);
  const bodies = cells.map((body, index) =>
    oumuamua && index === oumuamuaCell ? "BODY_OUMUAMUA" : body,
  );
  const solid = bodies.flatMap((body, index) => (body === "BODY_UNSPECIFIED" ? [] : [index]));
  const shape = solid.map((index) => cell(index)).join("");
  return svg(
    "g",
    {
      class: `layer layer-${layer + 1} ${layer < nextDisc ? "turns" : ""}`,
      style: turned(offsets[layer] ?? 0),
    },
    svg("path", { class: "cells", d: shape }),
    layer < offsets.length && svg("path", { class: "outline", d: outline(solid) }),
    bodies.map(drawBody),
  );
}

/**
 * The edges of a disc: those sides of its cells that border on a cut-out.
 * @param {number[]} solid
 */
function outline(solid) {
  const sides = solid.map((index) => {
    const [ring, sector] = [index >> 3, index % 8];
    const [inner, outer] = [innerRadius(ring), outerRadius(ring)];
    const spoke = (/** @type {number} */ angle) => `M${polar(inner, angle)}L${polar(outer, angle)}`;
    const open = (/** @type {number} */ other) => !solid.includes(other);
    return [
      open(index + 8) && arc(outer, sector, sector + 1),
      ring > 0 && open(index - 8) && arc(inner, sector, sector + 1),
      open(8 * ring + ((sector + 7) % 8)) && spoke(sector),
      open(8 * ring + ((sector + 1) % 8)) && spoke(sector + 1),
    ];
  });
  return sides.flat().filter(Boolean).join("");
}

/** Each body faces the Sun, but the long ones lie along their ring. */
function drawBody(/** @type {Body} */ body, /** @type {number} */ index) {
  if (!hasPicture(lastWord(body))) return undefined;
  const lengthwise = body === "BODY_SATURN" || body === "BODY_OUMUAMUA" ? "rotate(110)" : "";
  const transform = `rotate(${-45 * ((index % 8) + 0.5)}) translate(${radiusOf(index)}) ${lengthwise}`;
  return svg("g", { transform }, paths(lastWord(body)));
}

/** @type {(scene: Scene, space: number) => Body} */
const bodyAt = (scene, space) => present(scene.view.spaces[space]);

/**
 * A planet's space stands for the planet too, and 'Oumuamua's for its tile.
 * @type {(scene: Scene, space: number) => string[]}
 */
const standsFor = (scene, space) => [
  ...planetThings(scene, bodyAt(scene, space)),
  ...(bodyAt(scene, space) === "BODY_OUMUAMUA" ? [things.oumuamuaTile()] : []),
];

/** @type {(scene: Scene, space: number) => SVGElement} */
function drawSpace(scene, space) {
  const keys = [things.space(space), ...standsFor(scene, space)];
  const offers = keys.flatMap((key) => scene.offers.get(key) ?? []);
  const look = {
    class: "space",
    offer: offers.find((offer) => offer.asked) ?? offers[0],
    says: [
      ...piecesAt(scene, space).map((piece) => scene.nameOf(piece.key)),
      ...(scene.offers.get(things.space(space))?.cost ?? []).map(amountName),
    ],
  };
  return mapControl(
    scene,
    things.space(space),
    look,
    svg("path", { class: "target", d: cell(space) }),
    svg("path", { class: "frame", d: cell(space, 1.5) }),
  );
}

/** @type {(scene: Scene, space: number) => SVGElement | undefined} */
function drawLabel(scene, space) {
  const body = bodyAt(scene, space);
  if (body === "BODY_EMPTY" && piecesAt(scene, space).length === 0) {
    const attributes = { class: "place", "data-key": space };
    return at(within(space, 0, 3), attributes, svg("text", {}, spaceName(space)));
  }
  if (body !== "BODY_EARTH" && !isPlanet(scene, body)) return undefined;
  const style = alongRing(space, within(space, 0, space < 8 ? 16 : 12));
  return svg(
    "g",
    { class: "planet-name", "data-key": body, style },
    svg("text", {}, bodyName(scene, body)),
  );
}

/** @type {(scene: Scene, space: number) => SVGElement | undefined} */
function drawPrice(scene, space) {
  const cost = scene.offers.get(things.space(space))?.cost;
  if (!cost?.length) return undefined;
  const width = 22 * cost.length;
  const aside = space < 8 ? within(space, 0, -10) : within(space, 10 + width / 2, -2);
  const point = bodyAt(scene, space) === "BODY_EMPTY" ? within(space, 0, 3) : aside;
  const left = -width / 2;
  return svg(
    "g",
    { class: "price", style: alongRing(space, point) },
    svg("rect", { x: left - 2, y: -7.5, width: width + 4, height: 15, rx: 7.5 }),
    cost.map(({ resource, count }, index) => [
      svg("text", { x: left + 22 * index + 5.5 }, count),
      svg(
        "g",
        { transform: `translate(${left + 22 * index + 16}) scale(.55)` },
        paths(resourcePicture(resource)),
      ),
    ]),
  );
}

/** @param {Scene} scene */
function drawSun(scene) {
  const { nextDisc } = present(scene.table.solarSystem);
  return mapControl(
    scene,
    things.rotation(),
    { class: "sun", says: [nextRotation(scene)] },
    svg("circle", { class: "glow", r: SUN }),
    svg("circle", { class: "frame", r: SUN - 3 }),
    svg("path", { class: "arrow", d: "M-9.5-5.5A11 11 0 1 1-9.5 5.5M-10.5-11v6h6" }),
    svg("text", {}, nextDisc),
  );
}

/** @param {Scene} scene */
function nextRotation(scene) {
  const { nextDisc } = present(scene.table.solarSystem);
  return ngettext("{count} disc turns next", "{count} discs turn next", nextDisc);
}

/** @type {Partial<Record<Body, string>>} */
const BODY_RULES = {
  BODY_EARTH: _("Probes are launched here."),
  BODY_COMET: _("A visit gives publicity."),
  BODY_ASTEROIDS: _("Leaving asteroids takes an extra move."),
};

/** @type {Record<string, Kind>} */
export const MAP_KINDS = {
  space: {
    name: (scene, space) => `${bodyName(scene, bodyAt(scene, space))} ${spaceName(space)}`,
    related: standsFor,
    details(scene, space) {
      const body = bodyAt(scene, space);
      const sector = space % 8;
      return [
        BODY_RULES[body] && paragraph(bodyIcon(body), " ", BODY_RULES[body]),
        described([_("Here"), pieceChips(scene, space)]),
        isPlanet(scene, body) && planetDetails(scene, body),
        described(
          [_("'Oumuamua tile"), body === "BODY_OUMUAMUA" && tileSlots(scene)],
          [_("Star"), chip(scene, things.star(sector), signalIcon(starInfo(scene, sector).colour))],
          [_("In this sector"), anomalyChips(scene, sector)],
        ),
        scene.facts.turningSpaces.includes(space) &&
          paragraph(_("The next rotation carries this space along.")),
      ];
    },
  },
  rotation: {
    name: () => _("Next rotation"),
    details: (scene) => [
      paragraph(nextRotation(scene)),
      paragraph(
        _(
          "The discs with a bright edge turn one sector counter-clockwise, with all that stands on them. Research rotates the solar system, and so does the first pass of a round.",
        ),
      ),
    ],
  },
};
