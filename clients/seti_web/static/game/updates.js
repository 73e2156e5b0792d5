// A game's updates, in order and without gaps, whatever becomes of the connection.

import { token } from "../common/account.js";
import { ApiError, stream } from "../common/api.js";
import { pause } from "../common/delays.js";
import { language } from "../common/language.js";

/** @import { Update } from "seti" */
/** @import { Connection } from "./connection.js" */

/** What the page asks to have with every position. */
export const EXTRAS = { includeLabels: true, includeFacts: true, language };

const POLL_MS = 3000;

/**
 * Passes on each update until the game is over. If the store has lost moves, the updates start again
 * with one whose `previousVersion` is zero.
 *
 * Over HTTP/1.1, six open streams block all of a browser's calls. So a hidden tab has none: a
 * player's polls instead, and a spectator's waits to be shown.
 * @param {Connection} connection
 * @param {string} gameId
 * @param {boolean} seated
 * @param {(update: Update) => void} onUpdate
 */
export async function follow(connection, gameId, seated, onUpdate) {
  let afterVersion = 0;
  let revision = -1;
  let over = false;

  /** @param {Update | undefined} update */
  function take(update) {
    if (!update) return;
    afterVersion = update.version;
    over = update.status === "GAME_STATUS_FINISHED" || update.status === "GAME_STATUS_ABORTED";
    onUpdate(update);
  }

  /** @param {AbortSignal} signal */
  function listen(signal) {
    return connection.retrying(async (recovered) => {
      const request = { gameId, afterVersion, ...EXTRAS };
      const options = { token: token(), signal };
      const messages = seated
        ? stream("GameService/FollowGame", { attach: request }, options)
        : stream("GameService/WatchGame", request, options);
      for await (const { update } of messages) {
        recovered();
        take(update);
      }
    }, signal);
  }

  /** @param {AbortSignal} signal */
  async function poll(signal) {
    if (seated) {
      const { game } = await connection.call("GameService/GetGame", { gameId }, { signal });
      if (game && game.revision !== revision) {
        const request = { gameId, afterVersion, ...EXTRAS };
        take((await connection.call("GameService/GetUpdate", request, { signal })).update);
        revision = game.revision;
      }
    }
  }

  while (!over) {
    // A stream can hang for half a minute on a network that has gone, so a change ends it too.
    const changed = new AbortController();
    const signal = AbortSignal.any([connection.signal, changed.signal]);
    const restart = () => changed.abort();
    document.addEventListener("visibilitychange", restart, { signal });
    window.addEventListener("offline", restart, { signal });
    window.addEventListener("online", restart, { signal });
    try {
      await (document.hidden ? poll(signal) : listen(signal));
      if (!over) await pause(document.hidden ? POLL_MS : Math.random() * 1000, signal);
    } catch (error) {
      if (error instanceof ApiError && error.reason === "ERROR_REASON_VERSION_AHEAD") {
        afterVersion = 0;
      } else if (!changed.signal.aborted) throw error;
    } finally {
      restart();
    }
    connection.signal.throwIfAborted();
  }
}
