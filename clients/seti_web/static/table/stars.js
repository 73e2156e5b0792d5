// The rim of the map: the stars with their signals and wins, and the anomalies.

import { svg } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { paths } from "./art.js";
import { chip, described, mapControl, span } from "./controls.js";
import { rewardInFull } from "./effects.js";
import { arc, at, band, EDGE, polar, RIM } from "./geometry.js";
import {
  icon,
  markerNames,
  markers,
  pictured,
  points,
  seatMarker,
  signalIcon,
  traceIcon,
} from "./icons.js";
import { lastWord, SECTOR_COLOURS } from "./names.js";
import { mapMarker } from "./pieces.js";
import { entry, present } from "./scene.js";
import * as things from "./things.js";

/** @import { StarInfo } from "seti" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

const SHIELD = "M-7-7H7V3L0 9L-7 3z";
/** Wins lie in the square's corners: so many sectors from the diagonal, at this radius. */
const WIN_PLACES = [
  [0.06, 211],
  [0.16, 211],
  [0.26, 211],
  [0.36, 211],
  [0.055, 229],
  [0.15, 229],
  [0.245, 229],
  [0.05, 247],
];

/** @type {(scene: Scene, sector: number) => StarInfo} */
export const starInfo = (scene, sector) =>
  entry(scene.catalog.stars, "star", present(scene.table.sectors[sector]).star);

/** @param {Scene} scene */
export function drawStars(scene) {
  return scene.table.sectors.map(({ signals, wins }, sector) => {
    const { name, colour, slotPoints } = starInfo(scene, sector);
    // Names and slots run from left to right in both halves of the circle.
    const upper = sector < 4;
    const along = (/** @type {number} */ part) => sector + (upper ? 1 - part : part);
    const slots = Math.max(slotPoints.length, signals.length);
    const gap = Math.min(0.132, 0.84 / slots);
    const first = 0.5 - (gap * slots) / 2;
    const look = {
      class: `star tint-${lastWord(colour)}`,
      says: [SECTOR_COLOURS[colour], dataLeft(slotPoints, signals), markerNames(scene, signals)],
    };
    const star = mapControl(
      scene,
      things.star(sector),
      look,
      svg("path", { class: "frame", d: band(RIM + 3, EDGE - 1, sector + 0.012, sector + 0.988) }),
      svg("path", {
        id: `star-name-${sector}`,
        fill: "none",
        d: arc(EDGE - 11, along(0), along(1)),
      }),
      svg("text", {}, svg("textPath", { href: `#star-name-${sector}`, startOffset: "50%" }, name)),
      at(
        polar(RIM + 14, along(first)),
        {},
        svg("g", { transform: "scale(.8)" }, paths(`${lastWord(colour)}Signal`)),
      ),
      Array.from({ length: slots }, (_slot, slot) =>
        at(
          polar(RIM + 14, along(first + gap * (slot + 1))),
          {},
          mapSlot(signals[slot], slotPoints[slot]),
        ),
      ),
    );
    const winMarkers = wins.map((seat, index) => {
      const [offset = 0, radius = 0] = WIN_PLACES[index] ?? [];
      const point = polar(radius, sector % 2 ? sector + offset : sector + 1 - offset);
      return radius > 0 && at(point, { "aria-hidden": "true" }, mapMarker(seat, SHIELD));
    });
    return [star, svg("g", { class: "wins" }, winMarkers)];
  });
}

/**
 * A slot holds a signal, or else its data token, which shows the slot's points.
 * @param {number | undefined} seat
 * @param {number | undefined} points
 */
function mapSlot(seat, points) {
  if (seat !== undefined) return mapMarker(seat);
  return svg(
    "g",
    { class: "token" },
    svg("circle", { r: points ? 7 : 4.5 }),
    Boolean(points) && svg("text", {}, points),
  );
}

/** @type {(slotPoints: number[], signals: number[]) => string} */
const dataLeft = (slotPoints, signals) =>
  ngettext(
    "{count} data left",
    "{count} data left",
    Math.max(0, slotPoints.length - signals.length),
  );

/**
 * The slots of a star or of the 'Oumuamua tile, in a line.
 * @param {Scene} scene
 * @param {number[]} slotPoints
 * @param {number[]} signals
 */
function slotLine(scene, slotPoints, signals) {
  const free = slotPoints
    .slice(signals.length)
    .map((count) => span("icons", icon("data"), count > 0 && points(count)));
  return span(
    "icons spaced",
    signals.map((seat) => seatMarker(seat, scene.seatName(seat))),
    pictured(dataLeft(slotPoints, signals), free),
  );
}

/** @param {Scene} scene */
export const tileSlots = (scene) =>
  slotLine(scene, scene.catalog.oumuamuaSlotPoints, scene.table.oumuamuaSignals);

/** @type {(scene: Scene, sector: number) => HTMLElement[]} */
export const anomalyChips = (scene, sector) =>
  scene.table.anomalies
    .filter((anomaly) => anomaly.sector === sector)
    .map(({ colour }) => chip(scene, things.anomaly(colour), traceIcon(colour)));

/** @param {Scene} scene */
export function drawAnomalies(scene) {
  return scene.table.anomalies.map(({ sector, colour }) =>
    at(
      polar(RIM - 15, sector + 0.14),
      { class: "labels", "aria-hidden": "true" },
      svg("g", { transform: "scale(1.5)" }, paths("anomaly")),
      svg("g", { transform: "scale(.7)" }, paths(`${lastWord(colour)}Trace`)),
    ),
  );
}

/** @type {Record<string, Kind>} */
export const STAR_KINDS = {
  star: {
    name: (scene, sector) =>
      _("{star}, sector {sector}", { star: starInfo(scene, sector).name, sector }),
    details(scene, sector) {
      const { colour, slotPoints, firstWin, laterWin } = starInfo(scene, sector);
      const { signals, wins } = present(scene.table.sectors[sector]);
      return described(
        [_("Colour"), signalIcon(colour), SECTOR_COLOURS[colour]],
        [_("Signals"), slotLine(scene, slotPoints, signals)],
        [_("First win"), rewardInFull(firstWin)],
        [_("Later wins"), rewardInFull(laterWin)],
        [_("Everyone with a signal"), rewardInFull(scene.catalog.sectorReward)],
        [_("Won by"), markers(scene, wins)],
        [_("In this sector"), anomalyChips(scene, sector)],
      );
    },
  },
};
