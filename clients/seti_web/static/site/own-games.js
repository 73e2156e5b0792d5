// A player's own games on the home page: invitations, those in play, and those that have finished.

import { forgetAccount, onAccountChange, token } from "../common/account.js";
import { call } from "../common/api.js";
import { pause } from "../common/delays.js";
import { element, redraw } from "../common/dom.js";
import { explain } from "../common/errors.js";
import { attempt, problemLine } from "../common/forms.js";
import { _ } from "../common/language.js";
import { finishedRow, isOwnTurn, unfinishedRow, urgency } from "./game-rows.js";
import { followInbox } from "./inbox.js";

/** @import { InboxEntry, PastGame } from "seti" */

const FINISHED_AT_A_TIME = 5;
// A game reaches the history a moment after it leaves the inbox.
const HISTORY_DELAYS_MS = [500, 1500, 5000, 20_000];
const title = document.title;

/**
 * Keeps the element filled with the games of whoever is signed in.
 * @param {HTMLElement} root
 */
export function showOwnGames(root) {
  const problem = problemLine();
  let following = new AbortController();

  async function follow() {
    following.abort();
    following = new AbortController();
    document.title = title;
    const own = token();
    const lists = own ? new GameLists(own, problem) : undefined;
    redraw(root, problem, lists?.unfinished, lists?.finished);
    try {
      await lists?.follow(following.signal);
    } catch (error) {
      await forgetAccount(own);
      if (!token() || token() === own) problem.textContent = explain(error);
    }
  }

  onAccountChange(follow);
  void follow();
}

class GameLists {
  unfinished = element("section", { class: "stack", id: "unfinished", hidden: true });
  finished = element("section", { class: "stack", id: "finished", hidden: true });
  #token;
  #problem;
  /** @type {InboxEntry[]} */
  #entries = [];
  /** @type {PastGame[]} */
  #past = [];

  /**
   * @param {string} token
   * @param {HTMLElement} problem
   */
  constructor(token, problem) {
    this.#token = token;
    this.#problem = problem;
  }

  /** @param {AbortSignal} signal */
  async follow(signal) {
    void this.#reloadFinished();
    await followInbox(this.#token, signal, {
      entries: (all) => this.#showUnfinished(all),
      trouble: (text) => (this.#problem.textContent = text),
    });
  }

  /** @param {InboxEntry[]} entries */
  #showUnfinished(entries) {
    const listed = new Set(entries.map(({ game }) => game?.id));
    for (const { state, game } of this.#entries) {
      if (state === "INBOX_STATE_PLAYING" && !listed.has(game?.id))
        void this.#awaitResult(game?.id);
    }
    this.#entries = entries;
    this.#problem.textContent = "";
    const turns = entries.filter(isOwnTurn).length;
    document.title = turns ? `(${turns}) ${title}` : title;
    const sorted = entries.toReversed().sort((a, b) => urgency(b) - urgency(a));
    const rows = sorted.map((entry) => unfinishedRow(entry, this.#token, this.#problem));
    this.unfinished.hidden = !rows.length;
    redraw(this.unfinished, element("h2", {}, _("Your games")), list(rows));
  }

  /** @param {string | undefined} id Of a game that has ended, or goes on without the player. */
  async #awaitResult(id) {
    for (const delay of HISTORY_DELAYS_MS) {
      if (this.#past.some(({ gameId }) => gameId === id)) return;
      await pause(delay);
      await this.#reloadFinished();
    }
  }

  async #reloadFinished() {
    // The inbox says what is wrong.
    await this.#showFinished("").catch(explain);
  }

  /** @param {string} pageToken Of the page to add, or "" to start again. */
  async #showFinished(pageToken) {
    const request = { pageSize: FINISHED_AT_A_TIME, pageToken };
    const page = await call("RatingService/ListHistory", request, { token: this.#token });
    if (!pageToken && page.games[0]?.gameId === this.#past[0]?.gameId) return;
    this.#past = [...(pageToken ? this.#past : []), ...page.games];
    const onclick = attempt(this.#problem, () => this.#showFinished(page.nextPageToken));
    this.finished.hidden = !this.#past.length;
    redraw(
      this.finished,
      element("h2", {}, _("Finished games")),
      list(this.#past.map(finishedRow)),
      page.nextPageToken && element("button", { onclick, "data-key": "more" }, _("Show more")),
    );
  }
}

/** @param {HTMLElement[]} rows */
function list(rows) {
  return element("ul", { class: "panel rows" }, rows);
}
