// A game before its start: who is there, the link to share, and a seat to take.

import { account, token } from "../common/account.js";
import { call } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { element, redraw } from "../common/dom.js";
import { explain } from "../common/errors.js";
import { _, ngettext, pgettext } from "../common/language.js";
import { signInForms } from "../common/sign-in.js";
import { seatMarker } from "../table/icons.js";
import { timeText } from "./clocks.js";
import { shareLink } from "./menu.js";
import { showProblem } from "./notices.js";

/** @import { Catalog, Game, GameSeat } from "seti" */

/**
 * Gives a function that shows the room as it is now. Its updates tell what the buttons did.
 * @param {HTMLElement} root
 * @param {Catalog} catalog
 * @param {Game} first
 */
export function createWaitingRoom(root, catalog, first) {
  const heading = element("h2", { "aria-live": "polite" });
  const seats = element("ol", { class: "seat-list" });
  const buttons = element("div", { class: "row" });
  // It is made once, so that a name being typed outlives a change of seats.
  const newcomer = signInForms(() => ask("JoinGame", first), _("Take a seat"));
  const about = element("p", { class: "soft" }, terms(first));
  const rules = element("span", { class: "badge" }, rulesName(first, catalog));
  const parts = [
    element("div", { class: "row" }, heading, rules),
    seats,
    about,
    newcomer,
    shareLink(),
    buttons,
  ];
  redraw(root, element("div", { class: "room panel stack" }, parts));

  return (/** @type {Game} */ game) => {
    const count = game.seats.filter(({ status }) => status !== "SEAT_STATUS_JOINED").length;
    redraw(
      heading,
      ngettext("Waiting for {count} more player", "Waiting for {count} more players", count),
    );
    redraw(seats, game.seats.map(seatLine));
    newcomer.hidden = account() !== null;
    redraw(buttons, account() && controls(game));
  };
}

/**
 * Why a game stopped without a result.
 * @param {Game} game
 */
export function abortText({ abortReason }) {
  /** @type {Record<string, string | undefined>} */
  const reasons = {
    ABORT_REASON_NOT_STARTED: _("The game was called off, since not everyone joined in time."),
    ABORT_REASON_DECLINED: _("The game was called off, since an invited player declined."),
    ABORT_REASON_CANCELLED: _("The game was called off by its creator."),
    ABORT_REASON_ABANDONED: _("The game was stopped, since nobody acted for a long time."),
  };
  return reasons[abortReason] ?? _("The server has stopped the game.");
}

/**
 * @param {Game} game
 * @param {Catalog} catalog
 */
function rulesName({ settings }, { presets }) {
  const switches = (/** @type {object | undefined} */ rules) =>
    Object.entries(rules ?? {})
      .filter(([, value]) => value === true)
      .join();
  const preset = presets.find(({ rules }) => switches(rules) === switches(settings?.rules));
  if (!preset) return _("Custom rules");
  return preset.name === "house" ? _("House rules") : _("Rulebook");
}

/** @param {Game} game */
function terms({ settings }) {
  const clock = settings?.timeControl;
  if (!clock?.bankMs) return _("The game starts when every seat is taken. It has no clock.");
  return _(
    "The game starts when every seat is taken. Its clock: {bank}, plus {increment} a turn.",
    { bank: timeText(clock.bankMs), increment: timeText(clock.incrementMs) },
  );
}

/**
 * @param {GameSeat} seat
 * @param {number} number
 */
function seatLine({ status, name, playerId, builtInBot }, number) {
  const badges = [
    builtInBot && _("bot"),
    playerId === account()?.id && pgettext("label", "you"),
    status === "SEAT_STATUS_INVITED" && _("invited"),
  ];
  return element(
    "li",
    {},
    seatMarker(number),
    name ? element("bdi", {}, name) : element("span", { class: "soft" }, _("Open seat")),
    badges.map((text) => text && element("span", { class: "badge" }, text)),
  );
}

/** @param {Game} game */
function controls(game) {
  const mine = game.seats.find(({ playerId }) => playerId === account()?.id);
  const invited = mine?.status === "SEAT_STATUS_INVITED";
  const open = !mine && game.seats.some(({ status }) => status === "SEAT_STATUS_OPEN");
  /** @type {(text: string, style: string, onclick: () => unknown) => HTMLElement} */
  const button = (text, style, onclick) =>
    element("button", { class: style, "data-key": style, onclick }, text);
  return [
    (open || invited) && button(_("Take a seat"), "primary", () => ask("JoinGame", game)),
    mine && button(invited ? _("Decline") : _("Leave the seat"), "", () => ask("LeaveGame", game)),
    game.creatorId === account()?.id &&
      button(_("Call the game off"), "danger", () => callOff(game)),
  ];
}

/** @param {Game} game */
async function callOff(game) {
  const [title, text] = [_("Call the game off?"), _("Its link will no longer give anyone a seat.")];
  if (await confirmed({ title, text, action: _("Call the game off"), danger: true })) {
    await ask("AbortGame", game);
  }
}

/**
 * @param {"JoinGame" | "LeaveGame" | "AbortGame"} method
 * @param {Game} game
 */
async function ask(method, game) {
  showProblem("");
  try {
    await call(`GameService/${method}`, { gameId: game.id }, { token: token() });
  } catch (error) {
    showProblem(explain(error));
  }
}
