// A position with all that is needed to draw it, and the look-ups that the drawing shares.

import { _ } from "../common/language.js";

/** @import { Amount, Catalog, Facts, SeatSecrets, Side, View } from "seti" */

/**
 * What the caller says of a thing that can be acted on.
 * @typedef {object} Offer
 * @property {boolean} [asked] It answers the open decision, and so stands out.
 * @property {Amount[]} [cost] The price of reaching a space.
 */

/**
 * @typedef {object} Position
 * @property {View} view
 * @property {Facts} facts
 * @property {string[]} names By seat.
 * @property {Map<string, Offer>} [offers] By the key of the thing.
 * @property {string[]} [notes] A short status for each seat, such as "resigned".
 * @property {SeatSecrets[]} [secrets] Every seat's, in a replay.
 */

/** @type {Side[]} In the order of `Table.aliens`. */
export const SIDES = ["SIDE_LEFT", "SIDE_RIGHT"];

/** The rival's seat in a solo game. */
export const RIVAL = 1;

export class Scene {
  /**
   * @param {Catalog} catalog
   * @param {Position} position
   * @param {(scene: Scene, key: string) => string} nameOf
   */
  constructor(catalog, position, nameOf) {
    const { view, facts, names, offers = new Map(), notes = [], secrets = [] } = position;
    this.openSecrets = secrets;
    this.catalog = catalog;
    this.figures = present(catalog.figures);
    this.view = view;
    this.table = present(view.table);
    this.facts = facts;
    this.names = this.table.players.map((_player, seat) =>
      this.isRival(seat) ? _("Rival") : names[seat] || seatLetter(seat),
    );
    /** @type {Map<string, Offer>} */
    this.offers = offers;
    this.notes = notes;

    this.nameOf = (/** @type {string} */ key) => nameOf(this, key);
    /** @type {Set<string>} The things that have been given a control so far. */
    this.drawn = new Set();
  }

  /** The seat whose board lies at the bottom: the viewer's, or for a spectator the turn's. */
  get nearSeat() {
    return this.view.seat ?? (this.table.solo ? 0 : (this.table.turn?.seat ?? 0));
  }

  /** @param {number} seat */
  player(seat) {
    return present(this.table.players[seat]);
  }

  /** @param {number} seat */
  isRival(seat) {
    return Boolean(this.table.solo) && seat === RIVAL;
  }

  /** @param {number} seat */
  seatFacts(seat) {
    return present(this.facts.seats[seat]);
  }

  /**
   * A seat's letter and name, since two seats may have one name.
   * @param {number | undefined} seat
   */
  seatName(seat) {
    return seat === undefined ? _("Neutral") : `${seatLetter(seat)} · ${this.names[seat]}`;
  }

  /**
   * What only this seat sees, if it is the viewer's or the game is replayed.
   * @param {number} seat
   */
  secrets(seat) {
    return seat === this.view.seat ? this.view.secrets : this.openSecrets[seat];
  }

  /** @param {number} card */
  card(card) {
    return entry(this.catalog.cards, "card", card);
  }

  /** @param {Side} side */
  alien(side) {
    return present(this.table.aliens[SIDES.indexOf(side)]);
  }
}

/** @param {number} seat */
export const seatLetter = (seat) => "ABCD".charAt(seat);

/**
 * A part that every view or catalog has.
 * @template Type
 * @param {Type | undefined} part
 */
export function present(part) {
  if (part === undefined) throw new Error("the view and the catalog do not fit together");
  return part;
}

/**
 * The entry of a list whose field has this value.
 * @template Entry
 * @template {keyof Entry} Field
 * @param {Entry[]} list
 * @param {Field} field
 * @param {Entry[Field]} value
 */
export const entry = (list, field, value) => present(list.find((item) => item[field] === value));
