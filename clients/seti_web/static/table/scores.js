// The gold tiles, the milestones and the points by source.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { box, clipped, control, described, group, paragraph, span } from "./controls.js";
import { countIcons } from "./effects.js";
import { amount, icon, markerNames, markers, pictured, points, seatMarker } from "./icons.js";
import { entry } from "./scene.js";
import * as things from "./things.js";

/** @import { GoldSide, GoldSideInfo, GoldTile, Points } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {[keyof Points, string][]} */
const SOURCES = [
  ["start", _("Turn order")],
  ["cards", _("Cards")],
  ["missions", _("Missions")],
  ["orbits", _("Orbits")],
  ["landings", _("Landings")],
  ["signals", _("Signals")],
  ["techs", _("Techs")],
  ["computer", _("Computer")],
  ["traces", _("Life traces")],
  ["species", _("Species")],
  ["endGameCards", _("End-game cards")],
  ["goldTiles", _("Gold tiles")],
  ["objectives", _("Objectives")],
  ["danger", _("Danger")],
];

/**
 * A table of points by source, with a column for each seat.
 * @param {(Points | undefined)[]} bySeat
 * @param {string[]} names
 */
export function breakdown(bySeat, names) {
  /** @type {(label: string, numbers: number[]) => HTMLElement} */
  const line = (label, numbers) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      numbers.map((number) => element("td", {}, number)),
    );
  const lines = SOURCES.map(([source, label]) => ({
    label,
    numbers: bySeat.map((all) => all?.[source] ?? 0),
  }));
  const totals = bySeat.map((_points, seat) =>
    lines.reduce((sum, { numbers }) => sum + (numbers[seat] ?? 0), 0),
  );
  const heading = (/** @type {string} */ name, /** @type {number} */ seat) =>
    element("th", { scope: "col" }, span("", seatMarker(seat), clipped(name)));
  return element(
    "table",
    { class: "breakdown" },
    element("thead", {}, element("tr", {}, element("td"), names.map(heading))),
    element(
      "tbody",
      {},
      lines
        .filter(({ numbers }) => numbers.some(Boolean))
        .map(({ label, numbers }) => line(label, numbers)),
    ),
    element("tfoot", {}, line(_("Total"), totals)),
  );
}

/** @param {Scene} scene */
export function drawScores(scene) {
  const projected = scene.facts.seats.map((seat) => seat.projectedPoints);
  const exact = scene.facts.seats.every((seat) => seat.projectionIsExact);
  return box(
    "scores",
    group(
      _("Gold tiles"),
      "gold-tiles",
      scene.table.goldTiles.map((tile) => drawGoldTile(scene, tile)),
    ),
    drawMilestones(scene),
    element("h3", {}, scene.table.over ? _("Final scores") : _("If the game ended now")),
    breakdown(projected, scene.names),
    !exact && paragraph(span("faint", _("Hidden Exertian cards may change these totals."))),
  );
}

/** @type {(scene: Scene, side: GoldSide) => GoldSideInfo} */
const goldInfo = (scene, side) => entry(scene.catalog.goldSides, "side", side);

/** @type {(scene: Scene, tile: GoldTile) => HTMLElement} */
function drawGoldTile(scene, tile) {
  const { text, count } = goldInfo(scene, tile.side);
  const look = { class: "gold-tile", says: [markerNames(scene, tile.markers)] };
  return control(
    scene,
    things.gold(tile.side),
    look,
    span("gold-count", pictured("", countIcons(count)), places(scene, tile)),
    span("gold-text", text),
  );
}

/**
 * A tile's places with their markers. The last holds all the later ones.
 * @type {(scene: Scene, tile: GoldTile) => HTMLElement}
 */
function places(scene, tile) {
  const values = goldInfo(scene, tile.side).points;
  const holders = (/** @type {number} */ place) =>
    tile.markers.slice(place, place < values.length - 1 ? place + 1 : undefined);
  return span(
    "icons spaced",
    values.map((value, place) => span("icons", points(value), markers(scene, holders(place)))),
  );
}

/**
 * The scores at which something happens, in rising order, with the markers that wait there.
 * @param {Scene} scene
 */
function drawMilestones(scene) {
  const { figures, table } = scene;
  /** @type {(score: number, label: string, picture: Child) => { score: number, label: string, picture: Child }} */
  const stop = (score, label, picture) => ({ score, label, picture });
  const stops = [
    ...figures.goldMilestones.map((score) => stop(score, _("Gold tile"), icon("gold"))),
    ...figures.neutralMilestones.flatMap((score, index) => {
      const waiting = Array.from({ length: table.neutralMarkers[index] ?? 0 }, () => undefined);
      return waiting.length ? [stop(score, _("Neutral"), markers(scene, waiting))] : [];
    }),
    ...table.exertianMilestones.map((score, index) => {
      const count = figures.exertianPrices[index] ?? 0;
      return stop(score, _("Exertian card"), [
        icon("danger"),
        count > 0 && amount({ resource: "RESOURCE_CREDIT", count }),
      ]);
    }),
    ...table.players.flatMap(({ messages }, seat) =>
      messages.map(({ arrivesAt }) =>
        stop(arrivesAt, _("Message"), [icon("message"), markers(scene, [seat])]),
      ),
    ),
  ];
  stops.sort((one, other) => one.score - other.score);
  return element(
    "ul",
    { class: "milestones", "aria-label": _("Milestones") },
    stops.map(({ score, label, picture }) =>
      element(
        "li",
        {},
        span("icons spaced", element("b", {}, score), picture),
        span("faint", label),
      ),
    ),
  );
}

/** @type {Record<string, Kind>} */
export const SCORE_KINDS = {
  gold: {
    name: (scene, side) => _("Gold tile: {counted}", { counted: goldInfo(scene, side).text }),
    details(scene, side) {
      const { nextPoints, counts } = entry(scene.facts.goldTiles, "side", side);
      return described(
        [_("Points for each"), places(scene, entry(scene.table.goldTiles, "side", side))],
        [_("Next marker"), points(nextPoints)],
        [
          _("Count so far"),
          counts.map((count, seat) => span("icons spaced", markers(scene, [seat]), count)),
        ],
      );
    },
  },
};
