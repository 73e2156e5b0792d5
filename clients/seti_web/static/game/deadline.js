// Sending a draft before the clock runs out. The server knows nothing of it until then.

import { _ } from "../common/language.js";
import { showProblem } from "./notices.js";

/** @import { Clocks } from "./clocks.js" */
/** @import { Draft } from "./draft.js" */

// With less time than this left, the draft is sent, and so is each further step.
const SEND_MS = 10_000;
// With less than this, a turn that only wants its confirmation is ended.
const END_TURN_MS = 4000;
// A timer that is set for longer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Deadline {
  #draft;
  #clocks;
  #timer = 0;

  /**
   * @param {Draft} draft
   * @param {Clocks} clocks
   * @param {AbortSignal} signal
   */
  constructor(draft, clocks, signal) {
    this.#draft = draft;
    this.#clocks = clocks;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Whether time is too short for a draft. */
  get isNear() {
    return this.#left() < SEND_MS;
  }

  /** Call this whenever the draft or the clocks have changed. */
  watch() {
    const { steps, state, position } = this.#draft;
    const last = steps.length ? [] : position.legalActions.filter(({ endTurn }) => endTurn);
    const wait = this.#left() - (steps.length ? SEND_MS : END_TURN_MS);
    clearTimeout(this.#timer);
    if (state === "sending" || steps.length + last.length === 0 || wait > LONGEST_TIMER_MS) return;
    this.#timer = setTimeout(() => {
      showProblem(_("Your time is running out, so your steps were sent."));
      void this.#draft.send(last);
    }, wait);
  }

  #left() {
    return this.#clocks.left(this.#draft.position.seat ?? -1);
  }
}
