// Calls that are made again until the server has judged them. Every call of the page is safe to repeat.

import { token } from "../common/account.js";
import { ApiError, call } from "../common/api.js";
import { pause } from "../common/delays.js";

/** @typedef {"" | "broken" | "limited"} Trouble */

const BROKEN = ["unavailable", "deadline_exceeded", "canceled", "internal", "unknown"];
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 4000;

export class Connection {
  /** @type {Map<object, Trouble>} */
  #troubles = new Map();
  #onTrouble;

  /**
   * @param {AbortSignal} signal Ends every call.
   * @param {(trouble: Trouble) => void} onTrouble Told why calls wait, and "" once none does.
   */
  constructor(signal, onTrouble) {
    this.signal = signal;
    this.#onTrouble = onTrouble;
  }

  /** @type {typeof call} */
  call = (method, request, { signal = this.signal } = {}) =>
    this.retrying(() => call(method, request, { token: token(), signal }), signal);

  /**
   * Runs `attempt` until it returns or is refused. A stream calls `recovered` when a message comes.
   * @template Result
   * @param {(recovered: () => void) => Promise<Result>} attempt
   * @param {AbortSignal} [signal]
   */
  async retrying(attempt, signal = this.signal) {
    let ceiling = FIRST_WAIT_MS;
    const recovered = () => {
      ceiling = FIRST_WAIT_MS;
      if (this.#troubles.delete(attempt)) this.#report();
    };
    try {
      for (;;) {
        try {
          return await attempt(recovered);
        } catch (error) {
          signal.throwIfAborted();
          const trouble = troubleOf(error);
          if (!trouble) throw error;
          this.#troubles.set(attempt, trouble);
          this.#report();
          const advised = error instanceof ApiError ? error.retryAfterMs : 0;
          await pause(advised + Math.random() * ceiling, signal);
          ceiling = Math.min(2 * ceiling, LONGEST_WAIT_MS);
        }
      }
    } finally {
      recovered();
    }
  }

  #report() {
    this.#onTrouble([...this.#troubles.values()].at(-1) ?? "");
  }
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
function troubleOf(error) {
  if (!(error instanceof ApiError)) return "";
  if (error.reason === "ERROR_REASON_RATE_LIMITED") return "limited";
  return BROKEN.includes(error.code) || error.reason === "ERROR_REASON_NEWER_FORMAT"
    ? "broken"
    : "";
}
