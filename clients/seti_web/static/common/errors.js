// What to tell a person when a call fails.

import { ApiError } from "./api.js";
import { _, language } from "./language.js";

/** A problem that is already worded for the person. */
export class Problem extends Error {}

/**
 * A sentence in the page's language. Any other error is a fault, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  if (!(error instanceof ApiError)) throw error;
  switch (error.reason) {
    case "ERROR_REASON_NAME_TAKEN":
      return _("That name is taken. Choose another, or sign in with its token if it is yours.");
    case "ERROR_REASON_REGISTRATION_CLOSED":
      return _(
        "This server doesn't take new names. Ask its operator for a token, and sign in with it.",
      );
    case "ERROR_REASON_UNAUTHENTICATED":
      return _(
        "Your token no longer works: it was replaced, or has expired. Please sign in again.",
      );
    case "ERROR_REASON_BANNED":
      return _("The operator has banned this account.");
    case "ERROR_REASON_PLAYER_NOT_FOUND":
      return _("No player has that name. Check its spelling.");
    case "ERROR_REASON_GAME_NOT_FOUND":
      return _("There is no such game, or it is no longer kept.");
    case "ERROR_REASON_GAME_FULL":
      return _("Every seat is taken.");
    case "ERROR_REASON_GAME_STARTED":
      return _("The game has already started.");
    case "ERROR_REASON_GAME_OVER":
      return _("The game is already over.");
    case "ERROR_REASON_RATE_LIMITED":
      return _("The server has had too many requests from you. Try again {when}.", retry(error));
    case "ERROR_REASON_QUEUE_COOLDOWN":
      return _("You missed several matches in a row. You can queue again {when}.", retry(error));
    case "ERROR_REASON_LIMIT_REACHED":
      return _("You have too many games or tabs open. Finish or close some, and try again.");
    case "ERROR_REASON_OVERLOADED":
    case "ERROR_REASON_STORE_FULL":
      return _("The server is too busy for anything new. Try again in a little while.");
    default:
      return isOutage(error)
        ? _("The server can't be reached. Check your connection, and try again in a moment.")
        : _("The server refused: {message}", { message: error.message });
  }
}

/**
 * Whether the same call may succeed once the network or the server is back.
 * @param {unknown} error
 */
export function isOutage(error) {
  return error instanceof ApiError && ["unavailable", "deadline_exceeded"].includes(error.code);
}

/** @param {unknown} error */
export function isUnknownToken(error) {
  return error instanceof ApiError && error.code === "unauthenticated";
}

/** @param {ApiError} error */
function retry(error) {
  const seconds = Math.max(1, Math.ceil(error.retryAfterMs / 1000));
  const format = new Intl.RelativeTimeFormat(language);
  if (seconds < 120) return { when: format.format(seconds, "second") };
  if (seconds < 7200) return { when: format.format(Math.ceil(seconds / 60), "minute") };
  return { when: format.format(Math.ceil(seconds / 3600), "hour") };
}
