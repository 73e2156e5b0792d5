// Following a player's invitations and unfinished games.

import { stream } from "../common/api.js";
import { pause } from "../common/delays.js";
import { explain, isOutage, isUnknownToken } from "../common/errors.js";
import { _ } from "../common/language.js";

/** @import { InboxEntry } from "seti" */

const RETRY_MS = 2000;
const SLOW_RETRY_MS = 20_000;

/**
 * Reports the whole list at each change, until the signal aborts or the token is refused.
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {{entries: (all: InboxEntry[]) => void, trouble: (text: string) => void}} report
 */
export async function followInbox(token, signal, report) {
  while (!signal.aborted) {
    // Without HTTP/2, six open streams block all of a browser's calls. So a hidden tab holds none,
    // and only looks now and then.
    const shownOrHidden = new AbortController();
    addEventListener("visibilitychange", () => shownOrHidden.abort(), {
      signal: shownOrHidden.signal,
    });
    const either = AbortSignal.any([signal, shownOrHidden.signal]);
    let wait = SLOW_RETRY_MS;
    try {
      await watch(token, either, report.entries);
    } catch (error) {
      if (isUnknownToken(error)) throw error;
      if (isOutage(error)) wait = RETRY_MS;
      if (!either.aborted) {
        report.trouble(
          isOutage(error) ? _("The connection was lost. Reconnecting…") : explain(error),
        );
      }
    }
    await pause(wait, either);
    shownOrHidden.abort();
  }
}

/**
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {(all: InboxEntry[]) => void} report
 */
async function watch(token, signal, report) {
  /** @type {Map<string | undefined, InboxEntry>} */
  const entries = new Map();
  const request = { followTurns: true };
  for await (const response of stream("LobbyService/WatchInbox", request, { token, signal })) {
    const listed = response.current ?? response.changed;
    if (!listed) continue;
    for (const entry of listed.entries) {
      if (entry.state === "INBOX_STATE_CLOSED") entries.delete(entry.game?.id);
      else entries.set(entry.game?.id, entry);
    }
    report([...entries.values()]);
    if (document.hidden) return;
  }
}
