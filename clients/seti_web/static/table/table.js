// The table: one drawing of a position, for playing, watching and replays. It makes no calls.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { drawHand, drawRow } from "./cards.js";
import { box, group, span } from "./controls.js";
import { Details } from "./details.js";
import { controlsOf, isControl, listenToKeys, markTabStops } from "./keyboard.js";
import { thing } from "./kinds.js";
import { patchChildren } from "./patch.js";
import { present, Scene } from "./scene.js";
import { drawBoard, drawPlayed, drawSeat } from "./seats.js";
import { drawSolarSystem } from "./solar_system.js";
import { drawTabs, selectTab } from "./tabs.js";

/** @import { Catalog } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Position } from "./scene.js" */

/**
 * @typedef {object} Options
 * @property {Catalog} catalog
 * @property {AbortSignal} [signal] Says when the table is no longer shown.
 * @property {(key: string) => Node[]} [extras] The caller's elements for a thing's details.
 * @property {(key: string) => boolean | void} [onChoose] True keeps the thing's details shut.
 */

/** @type {(root: HTMLElement, options: Options) => Table} */
export const createTable = (root, options) => new Table(root, options);

export class Table {
  /** Places for the caller's own elements, which the table leaves alone. */
  slots = {
    prompt: box("slot-prompt"),
    log: box("slot-log"),
    clocks: [0, 1, 2, 3].map(() => span("slot-clock")),
  };

  /** @type {string | undefined} The thing whose details are open. */
  opened;

  #options;
  #details;
  #root;
  #parts = {
    round: box("round"),
    seats: this.slots.clocks.map(() => box("seat-tile")),
    map: box("map-area"),
    near: box("near"),
    row: box("row-area"),
    tabs: box("tabs"),
  };

  /** @type {Scene | undefined} */
  #scene;
  #tab = "planets";
  /** @type {Element | null} Where the focus goes when the details close. */
  #opener = null;
  #asked = "";

  /**
   * @param {HTMLElement} root
   * @param {Options} options
   */
  constructor(root, options) {
    this.#options = options;
    this.#details = new Details(options.extras ?? (() => []), () => this.close());
    const { round, seats, map, near, row, tabs } = this.#parts;
    const { prompt, log, clocks } = this.slots;
    const places = seats.map((tile, seat) => box("seat-place", tile, clocks[seat]));
    this.#root = element(
      "div",
      { class: "table", hidden: true },
      box("table-top", round, group(_("Seats"), "seat-tiles", places)),
      map,
      near,
      row,
      tabs,
      box("side", prompt, box("side-rest", this.#details.element, log)),
    );
    root.replaceChildren(this.#root);
    listenToKeys(this.#root);
    this.#root.addEventListener("click", (event) => this.#clicked(event));
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: options.signal });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Escape" || !this.opened || document.querySelector(":modal")) return;
    event.preventDefault();
    this.close();
  }

  /**
   * Shows a position. The focus and the scroll stay where they are, unless something new is asked
   * for and is out of sight.
   * @param {Position} position
   */
  draw(position) {
    this.#redraw(position);
    const asked = [...(position.offers ?? [])]
      .filter(([, offer]) => offer.asked)
      .map(([key]) => key);
    const isNew = asked.join() !== this.#asked;
    this.#asked = asked.join();
    if (isNew && asked[0] && !asked.some((key) => this.#isInSight(key))) this.reveal(asked[0]);
  }

  /** @param {string} key */
  open(key) {
    if (!this.#details.element.contains(document.activeElement))
      this.#opener = document.activeElement;
    this.opened = key;
    this.#drawDetails();
    this.#details.focus();
  }

  close() {
    if (!this.opened) return;
    const hadFocus = this.#details.element.contains(document.activeElement);
    this.opened = undefined;
    this.#drawDetails();
    const opener = this.#opener;
    if (hadFocus && (opener instanceof HTMLElement || opener instanceof SVGElement))
      opener.focus({ preventScroll: true });
  }

  /**
   * Brings a thing into sight.
   * @param {string} key
   */
  reveal(key) {
    const panel = this.element(key)?.closest("[role=tabpanel]");
    if (panel) this.#showTab(panel.getAttribute("data-key"));
    this.element(key)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * A thing's control on the table, or null if it has none.
   * @param {string} key
   */
  element(key) {
    const found = this.#root.querySelector(`[data-thing="${CSS.escape(key)}"]:not(.details *)`);
    return isControl(found) ? found : null;
  }

  /** @param {string} key */
  nameOf(key) {
    return present(this.#scene).nameOf(key);
  }

  /** @param {Position} position */
  #redraw(position) {
    const focusedGroup =
      isControl(document.activeElement) && document.activeElement.closest("[data-group]");
    const scene = new Scene(this.#options.catalog, position, (scene, key) =>
      thing(scene, key).name(),
    );
    this.#scene = scene;
    const { round, seats, map, near, row, tabs } = this.#parts;
    const seat = scene.nearSeat;
    patch(round, drawRound(scene));
    seats.forEach((tile, seat) => patch(tile, seat < scene.names.length && drawSeat(scene, seat)));
    patch(map, drawSolarSystem(scene));
    patch(near, [drawHand(scene, seat), drawBoard(scene, seat), drawPlayed(scene, seat)]);
    patch(row, drawRow(scene));
    patch(tabs, drawTabs(scene));
    selectTab(tabs, this.#tab);
    if (this.opened && thing(scene, this.opened).isGone()) this.opened = undefined;
    this.#root.hidden = false;
    this.#drawDetails();
    // The focus stays in its group when its thing has left the table.
    if (focusedGroup && document.activeElement === document.body)
      controlsOf(focusedGroup)[0]?.focus({ preventScroll: true });
  }

  #drawDetails() {
    if (this.opened) this.#details.draw(present(this.#scene), this.opened);
    else this.#details.hide();
    this.#root.querySelector("[data-thing][aria-expanded]")?.removeAttribute("aria-expanded");
    if (this.opened) this.element(this.opened)?.setAttribute("aria-expanded", "true");
    markTabStops(this.#root);
  }

  /** @param {MouseEvent} event */
  #clicked({ target }) {
    const control = target instanceof Element ? target.closest("[data-thing], [data-tab]") : null;
    const key = control?.getAttribute("data-thing");
    if (control && !key) this.#showTab(control.getAttribute("data-tab"));
    if (key && !this.#options.onChoose?.(key)) this.open(key);
  }

  /** @param {string | null} tab */
  #showTab(tab) {
    if (!tab || tab === this.#tab) return;
    this.#tab = tab;
    selectTab(this.#parts.tabs, tab);
    markTabStops(this.#root);
  }

  /** @param {string} key */
  #isInSight(key) {
    const control = this.element(key);
    if (!control) return false;
    const { x, y, width, height } = control.getBoundingClientRect();
    const area = control.closest("[data-group]");
    return (
      width > 0 && Boolean(area?.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
    );
  }
}

/** @type {(part: Element, drawn: Child) => void} */
const patch = (part, drawn) => patchChildren(part, box("", drawn));

/** @param {Scene} scene */
function drawRound({ table, figures }) {
  const turn = table.turn?.number ? _("Turn {number}", { number: table.turn.number }) : _("Set-up");
  const rounds = Array.from({ length: figures.rounds }, (_round, index) =>
    span(index < table.round ? "reached" : ""),
  );
  return [
    element("b", {}, _("Round {round}/{rounds}", { round: table.round, rounds: figures.rounds })),
    span("round-pips", rounds),
    span("faint", table.over ? _("Game over") : turn),
  ];
}
