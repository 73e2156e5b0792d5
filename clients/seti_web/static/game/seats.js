// How a game's seats are named and described.

import { _, pgettext } from "../common/language.js";

/** @import { Game, GameSeat } from "seti" */

/**
 * Two seats of one bot get their letters, so that a sentence tells them apart.
 * @param {Game} game
 */
export function seatNames({ seats, settings }) {
  if (settings?.rules?.solo) return seats.map((seat) => (seat.builtInBot ? _("Rival") : seat.name));
  return seats.map(({ name }, seat) =>
    seats.filter((other) => other.name === name).length > 1 ? `${name} ${"ABCD"[seat]}` : name,
  );
}

/**
 * How a seat went out of the game, or "" if it is still in.
 * @param {GameSeat | undefined} seat
 */
export function wayOut(seat) {
  /** @type {Record<string, string | undefined>} */
  const ways = {
    SEAT_STATUS_RESIGNED: pgettext("seat", "resigned"),
    SEAT_STATUS_TIMED_OUT: pgettext("seat", "out of time"),
    SEAT_STATUS_FORFEITED: pgettext("seat", "forfeited"),
  };
  return ways[seat?.status ?? ""] ?? "";
}
