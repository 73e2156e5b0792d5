// Probes and capsules on the map.

import { svg } from "../common/dom.js";
import { _ } from "../common/language.js";
import { chip, described, mapControl } from "./controls.js";
import { rewardInFull } from "./effects.js";
import { placed, within } from "./geometry.js";
import { bodyIcon, seatMarker } from "./icons.js";
import { bodyName } from "./names.js";
import { planetThings } from "./planets.js";
import { entry, present, seatLetter } from "./scene.js";
import * as things from "./things.js";

/** @import { Kind } from "./controls.js" */

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Piece
 * @property {string} key
 * @property {string} id It stays as the piece moves.
 * @property {number} seat
 * @property {number} space
 * @property {boolean} isCapsule
 */

const SIZE = 16;

/** @type {(scene: Scene) => Piece[]} */
const allPieces = (scene) =>
  scene.table.players.flatMap(({ probes, capsules }, seat) => [
    ...probes.map((space, index) => ({
      key: things.probe(seat, space),
      id: `probe ${seat} ${index}`,
      seat,
      space,
      isCapsule: false,
    })),
    ...capsules.map(({ id, space }) => ({
      key: things.capsule(id),
      id: `capsule ${id}`,
      seat,
      space,
      isCapsule: true,
    })),
  ]);

/** @type {(scene: Scene, space: number) => Piece[]} */
export const piecesAt = (scene, space) => allPieces(scene).filter((piece) => piece.space === space);

/** @type {(scene: Scene, space: number) => HTMLElement[]} */
export function pieceChips(scene, space) {
  const seats = new Map(piecesAt(scene, space).map(({ key, seat }) => [key, seat]));
  return [...seats].map(([key, seat]) => chip(scene, key, seatMarker(seat)));
}

/** @param {Scene} scene */
export function drawPieces(scene) {
  return allPieces(scene).map(({ key, id, seat, space, isCapsule }) => {
    const here = piecesAt(scene, space);
    const place = placeAmong(
      space,
      here.findIndex((piece) => piece.id === id),
      here.length,
    );
    // Pieces are too small to aim at, so a tap goes to their space unless it is the piece that can act.
    const isTarget = scene.offers.has(key) && !scene.offers.get(things.space(space))?.asked;
    const look = {
      class: `piece ${isTarget ? "is-target" : ""}`,
      attributes: { "data-key": id, style: placed(place) },
    };
    return mapControl(
      scene,
      key,
      look,
      svg("circle", { class: "frame", r: 11 }),
      mapMarker(seat, isCapsule ? "M-7-7H7V7H-7z" : undefined),
    );
  });
}

/**
 * A seat's marker on the map: a disc, unless it is given another shape.
 * @param {number} seat
 * @param {string} [shape]
 */
export function mapMarker(seat, shape) {
  return svg(
    "g",
    { class: `map-marker seat-${seat}` },
    shape ? svg("path", { d: shape }) : svg("circle", { r: 7.5 }),
    svg("text", {}, seatLetter(seat)),
  );
}

/**
 * One or two pieces stand beside the space's body. More stand in rows along the ring.
 * @param {number} space
 * @param {number} index
 * @param {number} count
 */
function placeAmong(space, index, count) {
  const ring = space >> 3;
  if (count <= 2)
    return ring ? within(space, index ? 20 : -20, 0) : within(space, index ? 11 : -11, -3);
  const columns = ring ? Math.min(count, ring + 3) : Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const row = Math.floor(index / columns);
  const inRow = Math.min(columns, count - row * columns);
  const along = SIZE * ((index % columns) - (inRow - 1) / 2);
  return within(space, along, SIZE * ((rows - 1) / 2 - row) - (ring ? 0 : 5));
}

/** @type {(scene: Scene, id: number) => Piece} */
const capsulePiece = (scene, id) => entry(allPieces(scene), "key", things.capsule(id));

/** @type {(scene: Scene, space: number) => HTMLElement} */
const spaceChip = (scene, space) => chip(scene, things.space(space));

/** @type {Record<string, Kind>} */
export const PIECE_KINDS = {
  probe: {
    name: (scene, seat) => _("Probe of {player}", { player: scene.seatName(seat) }),
    related: (scene, seat, space) =>
      seat === scene.view.seat ? planetThings(scene, present(scene.view.spaces[space])) : [],
    details: (scene, _seat, space) => described([_("Place"), spaceChip(scene, space)]),
  },
  capsule: {
    name: (scene, id) =>
      _("Capsule of {player}", { player: scene.seatName(capsulePiece(scene, id).seat) }),
    details(scene, id) {
      const { seat, space } = capsulePiece(scene, id);
      const { capsules } = scene.player(seat);
      const capsule = entry(capsules, "id", id);
      const sample = scene.secrets(seat)?.capsules[capsules.indexOf(capsule)];
      return described(
        [_("Place"), spaceChip(scene, space)],
        [_("Collected at"), bodyIcon(capsule.origin), bodyName(scene, capsule.origin)],
        [
          _("Sample"),
          sample && rewardInFull(entry(scene.catalog.samples, "sample", sample).reward),
        ],
      );
    },
  },
};
