// Waiting in the queue. The ticket is kept for the tab, so a reload keeps its place.

import { token } from "../common/account.js";
import { ApiError, call, stream } from "../common/api.js";
import { pause } from "../common/delays.js";
import { find } from "../common/dom.js";
import { isOutage, Problem } from "../common/errors.js";
import { _, ngettext } from "../common/language.js";

/** @import { QueueRequest, QueueStatus } from "seti" */
/** @typedef {{criteria: Partial<QueueRequest>, gameId?: string}} Ticket */
/** @typedef {(headline: string, details?: string) => void} Say */

const KEY = "seti.ticket";
const POLL_MS = 1000;

/** @returns {Ticket | null} */
export function savedTicket() {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
}

/**
 * Shows the panel until a game has started, and gives its id. Null if the person leaves the queue.
 * @param {Ticket} ticket
 * @param {HTMLElement} panel
 */
export async function waitInQueue(ticket, panel) {
  const leaving = new AbortController();
  const button = find("button", HTMLButtonElement, panel);
  /** @type {Say} */
  const say = (headline, details = "") => {
    const heading = find("h3", HTMLElement, panel);
    // A screen reader would say it again.
    if (heading.textContent !== headline) heading.textContent = headline;
    find("p", HTMLElement, panel).textContent = details;
    button.hidden = Boolean(ticket.gameId);
  };
  button.onclick = () => leaving.abort();
  panel.hidden = false;
  say(_("Looking for opponents…"));
  button.focus();
  try {
    return await untilStarted(ticket, say, leaving.signal);
  } finally {
    sessionStorage.removeItem(KEY);
    panel.hidden = true;
  }
}

/**
 * @param {Ticket} ticket
 * @param {Say} say
 * @param {AbortSignal} leaving
 */
async function untilStarted(ticket, say, leaving) {
  while (!leaving.aborted) {
    sessionStorage.setItem(KEY, JSON.stringify(ticket));
    try {
      if (!ticket.gameId) {
        ticket.gameId = await findMatch(ticket, say, leaving);
        continue;
      }
      say(_("Found a table. Waiting for the others to sit down…"));
      if (await starts(ticket.gameId)) return ticket.gameId;
      // Someone stayed away, and the server has put the ticket back at the front.
      ticket.gameId = undefined;
    } catch (error) {
      if (leaving.aborted) break;
      if (!isOutage(error)) throw error;
      say(_("The connection was lost. Reconnecting…"));
      await pause(POLL_MS, leaving);
    }
  }
  const { matched } = await call("MatchmakingService/CancelTicket", {}, { token: token() });
  if (matched) await call("GameService/LeaveGame", { gameId: matched.id }, { token: token() });
  return null;
}

/**
 * @param {Ticket} ticket
 * @param {Say} say
 * @param {AbortSignal} signal
 */
async function findMatch({ criteria }, say, signal) {
  for await (const response of stream("MatchmakingService/Queue", criteria, {
    token: token(),
    signal,
  })) {
    if (response.matched) return response.matched.id;
    if (response.withdrawn)
      throw new Problem(_("You left the queue in another tab or on another device."));
    if (response.waiting) say(_("Looking for opponents…"), standing(response.waiting));
  }
  return undefined;
}

/** @param {QueueStatus} status */
function standing({ queueLength, fillInMs }) {
  const others = ngettext(
    "{count} other player is in the queue.",
    "{count} other players are in the queue.",
    queueLength - 1,
  );
  return [
    queueLength > 1 ? others : _("Nobody else is in the queue yet."),
    fillInMs === undefined
      ? _("Keep this page open.")
      : _("Bots join in about {seconds} s.", { seconds: Math.ceil(fillInMs / 1000) }),
  ].join(" ");
}

/**
 * Shows up for a match, and says whether everyone else did.
 * @param {string} gameId
 */
async function starts(gameId) {
  const caller = { token: token() };
  let game;
  try {
    ({ game } = await call("GameService/JoinGame", { gameId }, caller));
  } catch (error) {
    if (error instanceof ApiError && error.reason === "ERROR_REASON_GAME_OVER") return false;
    throw error;
  }
  while (game?.status === "GAME_STATUS_WAITING") {
    await pause(POLL_MS);
    ({ game } = await call("GameService/GetGame", { gameId }, caller));
  }
  return game?.status !== "GAME_STATUS_ABORTED";
}
