// What a person's clicks and keys do to the draft.

import { isConfirmed } from "./confirm.js";
import { Decision } from "./decision.js";
import { chooseFrom, chooseFromAll } from "./list.js";
import { showProblem } from "./notices.js";

/** @import { Table } from "../table/table.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Deadline } from "./deadline.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Prompt } from "./prompt.js" */

/**
 * @typedef {object} Parts
 * @property {Table} table
 * @property {Prompt} prompt
 * @property {Draft} draft
 * @property {Deadline} deadline
 * @property {() => void} draw
 * @property {AbortSignal} signal
 */

export class Controls {
  #parts;
  #decision;
  /** @type {string | undefined} */
  #picked;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#decision = this.#current();
    document.addEventListener("keydown", (event) => this.#onKey(event), {
      // Before the table, which closes its details at Escape.
      capture: true,
      signal: parts.signal,
    });
  }

  get isBusy() {
    return this.#parts.draft.state !== "ready";
  }

  get canUndo() {
    const { steps, state } = this.#parts.draft;
    return steps.length > 0 && state !== "sending";
  }

  /** The decision as the draft now stands. Call it before each drawing. */
  refresh() {
    const before = this.#decision;
    this.#decision = this.#current();
    this.#picked = this.#decision.picked;
    if (!isSame(before, this.#decision)) {
      // Another tab, or the clock, has answered what the dialog asks.
      for (const open of document.querySelectorAll("dialog")) {
        if (open.querySelector(".choice")) open.close();
      }
    }
    return this.#decision;
  }

  /** @param {string} key */
  extras = (key) => this.#decision.extras(key, this.take);

  /**
   * Choosing a piece that can move picks it up, unless the decision is about that piece.
   * @param {string} key
   */
  onChoose(key) {
    const decision = this.#decision;
    if (!decision.canMove(key) || decision.asked.includes(key)) return false;
    this.pick(key === this.#picked ? undefined : key);
    return true;
  }

  /** @param {string} [key] A piece, or nothing to put it down. */
  pick = (key) => {
    const { table, draw } = this.#parts;
    this.#picked = key;
    table.close();
    draw();
    if (key) this.#focusOn(key);
  };

  /**
   * @param {Choice} choice
   * @param {boolean} [told] Whether its button said if it can be undone.
   */
  take = async (choice, told = true) => {
    const { table, draft, deadline, prompt } = this.#parts;
    const asked = this.#decision;
    const isOpen = () => !this.isBusy && isSame(asked, this.#decision);
    if (!isOpen()) return;
    if (choice.endsDraft && !(await isConfirmed(choice, draft.steps.length, told))) return;
    if (!isOpen()) return;

    const { opened } = table;
    showProblem("");
    this.#picked = undefined;
    const repeatable = document.activeElement?.closest(".free-kinds");
    table.close();
    if (!repeatable) prompt.focus();
    const atOnce = choice.endsDraft || deadline.isNear;
    await (atOnce ? draft.send(choice.actions) : draft.add(choice.actions));
    // Research that began on a tech's stack goes on there.
    if (opened && !choice.target && this.#decision.asked.includes(opened)) table.open(opened);
  };

  undo = () => {
    if (this.canUndo) void this.#parts.draft.undo();
  };

  /**
   * @param {string} title
   * @param {Choice[]} choices
   */
  chooseFrom = async (title, choices) => {
    const choice = await chooseFrom(title, choices);
    if (choice) await this.take(choice);
  };

  chooseFromAll = async () => {
    const choice = await chooseFromAll(this.#decision.position, this.#decision.choices);
    if (choice) await this.take(choice);
  };

  goToMarked = () => {
    const offers = [...this.#decision.offers()];
    const [key] = offers.find(([, offer]) => offer.asked) ?? offers[0] ?? [];
    if (key) this.#focusOn(key);
  };

  #current() {
    const { draft, table } = this.#parts;
    return new Decision(draft.position, draft.routes, (key) => table.nameOf(key), this.#picked);
  }

  /** @param {string} key */
  #focusOn(key) {
    this.#parts.table.reveal(key);
    this.#parts.table.element(key)?.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (document.querySelector("dialog[open]")) return;
    // By the key's place too, for a keyboard that is not Latin.
    const isZ = /^[a-z]$/.test(event.key) ? event.key === "z" : event.code === "KeyZ";
    if (isZ && (event.ctrlKey || event.metaKey) && !event.shiftKey) {
      this.undo();
    } else if (event.key === "Escape" && !this.#parts.table.opened) {
      if (this.#picked) this.pick();
      this.#parts.prompt.focus();
    }
  }
}

/**
 * Whether the same is asked, as it is after a reconnection or when the routes have come.
 * @param {Decision} one
 * @param {Decision} other
 */
function isSame(one, other) {
  const summary = (/** @type {Decision} */ { position, choices }) =>
    [
      position.decisionVersion,
      position.view?.table?.turn?.decisions,
      choices.map(({ id }) => id),
    ].join();
  return summary(one) === summary(other);
}
