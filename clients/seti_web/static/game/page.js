// The page of one game: its waiting room, and then its table, for a player or a spectator.

import { account, forgetAccount, onAccountChange } from "../common/account.js";
import { ApiError } from "../common/api.js";
import { element, find, redraw } from "../common/dom.js";
import { explain, isUnknownToken } from "../common/errors.js";
import { _, language } from "../common/language.js";
import { Connection } from "./connection.js";
import { showProblem, showTrouble } from "./notices.js";
import { createScreen } from "./screen.js";
import { alertTurn } from "./turn-alert.js";
import { follow } from "./updates.js";
import { abortText, createWaitingRoom } from "./waiting.js";

/** @import { Game } from "seti" */

const root = find("#game", HTMLElement);
const gameId = root.dataset.id ?? "";
let visit = new AbortController();

onAccountChange(open);
await open();

/** Shows the game from the start, as it is for whoever is signed in now. */
async function open() {
  visit.abort();
  visit = new AbortController();
  const connection = new Connection(visit.signal, showTrouble);
  alertTurn(false);
  try {
    await show(connection);
  } catch (error) {
    if (connection.signal.aborted) return;
    visit.abort();
    if (isUnknownToken(error)) {
      showProblem(explain(error));
      await forgetAccount();
    } else if (error instanceof ApiError && error.reason === "ERROR_REASON_NOT_SEATED") {
      // The person has left their seat, and watches from now on.
      await open();
    } else {
      showEnd(explain(error), element("button", { onclick: open }, _("Try again")));
    }
  }
}

/** @param {Connection} connection */
async function show(connection) {
  const found = await connection.call("GameService/GetGame", { gameId });
  if (!found.game) return;
  let { game } = found;
  const rulesRevision = game.rulesRevision || 1;
  const { catalog } = await connection.call("GameService/GetCatalog", { rulesRevision, language });
  if (!catalog) return;

  const seated = isSeated(game);
  /** @type {ReturnType<typeof createScreen> | undefined} */
  let screen;
  /** @type {ReturnType<typeof createWaitingRoom> | undefined} */
  let showRoom;
  await follow(connection, game.id, seated, (update) => {
    game = update.game ?? game;
    if (isSeated(game) !== seated) {
      void open();
    } else if (update.view) {
      screen ??= createScreen(root, connection, catalog, game, update);
      screen.update(game, update);
    } else if (game.status === "GAME_STATUS_WAITING") {
      showRoom ??= createWaitingRoom(root, catalog, game);
      showRoom(game);
    } else {
      showEnd(abortText(game));
    }
  });
}

/**
 * Someone who is only invited watches, since following the seat would accept the invitation.
 * @param {Game} game
 */
function isSeated({ seats }) {
  const seat = seats.find(({ playerId }) => playerId === account()?.id);
  return !!seat && seat.status !== "SEAT_STATUS_INVITED" && seat.status !== "SEAT_STATUS_DECLINED";
}

/**
 * @param {string} text Why there is no game to show.
 * @param {HTMLElement} [retry]
 */
function showEnd(text, retry) {
  const home = element("a", { class: "button primary", href: "/" }, _("New game"));
  const parts = [
    element("p", { role: "alert" }, text),
    element("div", { class: "row" }, home, retry),
  ];
  redraw(root, element("div", { class: "room panel stack" }, parts));
}
