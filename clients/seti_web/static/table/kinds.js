// Every kind of thing, by the first part of its key.

import { CARD_KINDS } from "./cards.js";
import { COMPUTER_KINDS } from "./computer.js";
import { PIECE_KINDS } from "./pieces.js";
import { PLANET_KINDS } from "./planets.js";
import { present } from "./scene.js";
import { SCORE_KINDS } from "./scores.js";
import { SEAT_KINDS } from "./seats.js";
import { MAP_KINDS } from "./solar_system.js";
import { SOLO_KINDS } from "./solo.js";
import { SPECIES_KINDS } from "./species.js";
import { SPECIES_PIECE_KINDS } from "./species_pieces.js";
import { STAR_KINDS } from "./stars.js";
import { TECH_KINDS } from "./techs.js";
import { parse } from "./things.js";

/** @import { Scene } from "./scene.js" */

const KINDS = {
  ...CARD_KINDS,
  ...COMPUTER_KINDS,
  ...MAP_KINDS,
  ...PIECE_KINDS,
  ...PLANET_KINDS,
  ...SCORE_KINDS,
  ...SEAT_KINDS,
  ...SOLO_KINDS,
  ...SPECIES_KINDS,
  ...SPECIES_PIECE_KINDS,
  ...STAR_KINDS,
  ...TECH_KINDS,
};

/**
 * What can be asked about one thing.
 * @param {Scene} scene
 * @param {string} key
 */
export function thing(scene, key) {
  const { kind, args } = parse(key);
  const { name, details, related, choice, lasts } = present(KINDS[kind]);
  return {
    isGone: () => !lasts && !scene.drawn.has(key),
    name: () => name(scene, ...args),
    details: () => details(scene, ...args),
    related: () => related?.(scene, ...args) ?? [],
    choice: () => choice?.(scene, ...args),
  };
}
