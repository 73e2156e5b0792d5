// The steps that a person has taken and may still undo. The server previews them, and stores
// nothing until they are sent. They are kept in localStorage, for a reload and for other tabs.

import { ApiError } from "../common/api.js";
import { isUnknownToken } from "../common/errors.js";
import { language } from "../common/language.js";
import { EXTRAS } from "./updates.js";

/** @import { Action, Event, PreviewActionsResponse, Route, Update } from "seti" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} Saved
 * @property {number} version The version of the decision that the first step answers.
 * @property {Action[][]} steps Each is undone as a whole, as a route of several moves is.
 * @property {Action[]} [last] Set once the draft is being sent: the step that ends it.
 */

export class Draft {
  /** The game as it would be after the steps. */
  position;
  /** @type {Route[]} Where the seat's pieces can go from there. */
  routes = [];
  /** @type {Action[][]} */
  steps = [];
  /** @type {"ready" | "previewing" | "sending"} */
  state = "ready";

  #real;
  #connection;
  #gameId;
  #key;
  #listener;
  /** @type {Map<string, PreviewActionsResponse>} By their actions, so that undoing needs no call. */
  #previews = new Map();
  #previewing = new AbortController();
  /** What was sent stays on show until the updates have reached this version. */
  #awaited = 0;

  /**
   * @param {Connection} connection
   * @param {string} gameId
   * @param {Update} update The first one. Call `resume` next.
   * @param {{onChange: () => void, onRefusal: (error: unknown) => void}} listener
   */
  constructor(connection, gameId, update, listener) {
    this.#connection = connection;
    this.#gameId = gameId;
    this.#key = `seti.draft.${gameId}.${update.seat}`;
    this.#listener = listener;
    this.position = this.#real = update;
    const { signal } = connection;
    window.addEventListener("storage", ({ key }) => key === this.#key && this.#show(), { signal });
  }

  /** Goes on where the page was before a reload, even if that was in the middle of sending. */
  resume() {
    const saved = this.#saved();
    return saved?.last ? this.#submit(saved) : this.#show();
  }

  /** @param {Update} update */
  setUpdate(update) {
    if (update.version !== this.#real.version) this.#previews.clear();
    if (update.previousVersion === 0 && this.#awaited !== Infinity) this.#awaited = 0;
    this.#real = update;
    return this.#show();
  }

  /** @returns {{events: Event[], eventLabels: string[]}} What the steps have brought about. */
  get happened() {
    const current = this.position !== this.#real && this.position.version === this.#real.version;
    return current ? this.position : { events: [], eventLabels: [] };
  }

  /** @param {Action[]} step */
  add(step) {
    return this.#change([...this.steps, step]);
  }

  undo() {
    return this.#change(this.steps.slice(0, -1));
  }

  /** @param {Action[]} [last] A step that can't be previewed. */
  send(last = []) {
    const saved = { version: this.#real.decisionVersion, steps: this.steps, last };
    this.#save(saved);
    return this.#submit(saved);
  }

  /** @param {Action[][]} steps */
  #change(steps) {
    this.#save(steps.length ? { version: this.#real.decisionVersion, steps } : undefined);
    return this.#show();
  }

  async #show() {
    const real = this.#real;
    if (real.version < this.#awaited) return;
    this.#previewing.abort();
    this.#previewing = new AbortController();
    const signal = AbortSignal.any([this.#connection.signal, this.#previewing.signal]);
    if (real.status !== "GAME_STATUS_RUNNING") this.#save(undefined);
    const saved = this.#saved();
    this.steps = saved?.version === real.decisionVersion ? saved.steps : [];
    const actions = this.steps.flat();
    const key = JSON.stringify(actions);

    // With no steps, a preview is only for the routes.
    if (
      !this.#previews.has(key) &&
      (actions.length || real.legalActions.some(({ move }) => move))
    ) {
      this.#set("previewing", actions.length ? this.position : real, []);
      const request = { gameId: this.#gameId, version: real.version, actions, includeRoutes: true };
      try {
        const whole = actions.length ? { ...request, ...EXTRAS } : request;
        const preview = await this.#connection.call("GameService/PreviewActions", whole, {
          signal,
        });
        signal.throwIfAborted();
        this.#previews.set(key, preview);
      } catch (error) {
        if (signal.aborted || isUnknownToken(error) || isOvertaken(error)) return;
        this.#listener.onRefusal(error);
        if (actions.length) return void this.undo();
      }
    }
    const preview = this.#previews.get(key);
    this.#set("ready", (actions.length && preview?.update) || real, preview?.routes ?? []);
  }

  /**
   * An answer that was stored already is accepted again, so this can always start from the first.
   * @param {Saved} saved
   */
  async #submit({ version: first, steps, last = [] }) {
    this.#previewing.abort();
    this.#awaited = Infinity;
    this.#set("sending", this.position, this.routes);
    let version = first;
    try {
      for (const action of [...steps.flat(), ...last]) {
        const request = { gameId: this.#gameId, answer: { version, action }, language };
        const { accepted } = await this.#connection.call("GameService/SubmitAction", request);
        version = accepted?.version ?? version;
      }
    } catch (error) {
      // Whoever signs in again goes on from here.
      if (this.#connection.signal.aborted || isUnknownToken(error)) return;
      if (!isOvertaken(error)) this.#listener.onRefusal(error);
    }
    // Another tab may have begun the next draft by now.
    if (this.#saved()?.version === first) this.#save(undefined);
    this.#awaited = version;
    await this.#show();
  }

  /**
   * @param {Draft["state"]} state
   * @param {Update} position
   * @param {Route[]} routes
   */
  #set(state, position, routes) {
    Object.assign(this, { state, position, routes });
    this.#listener.onChange();
  }

  /** @returns {Saved | null} */
  #saved() {
    return JSON.parse(localStorage.getItem(this.#key) ?? "null");
  }

  /** @param {Saved | undefined} saved */
  #save(saved) {
    if (saved) localStorage.setItem(this.#key, JSON.stringify(saved));
    else localStorage.removeItem(this.#key);
  }
}

/**
 * Whether the game has moved on, so that the update that shows why is on its way.
 * @param {unknown} error
 */
function isOvertaken(error) {
  const reasons = ["ERROR_REASON_STALE_VERSION", "ERROR_REASON_SEAT_OUT", "ERROR_REASON_GAME_OVER"];
  return error instanceof ApiError && reasons.includes(error.reason);
}
