// The home page: starting a game, and one's own games.

import { account, forgetAccount, onAccountChange } from "../common/account.js";
import { find } from "../common/dom.js";
import { explain, isUnknownToken } from "../common/errors.js";
import { attempt } from "../common/forms.js";
import { registerAs } from "../common/sign-in.js";
import { NewGameForm } from "./new-game.js";
import { showOwnGames } from "./own-games.js";
import { savedTicket, waitInQueue } from "./queue.js";

/** @import { Ticket } from "./queue.js" */

const problem = find("#problem", HTMLElement);
const waiting = find("#waiting", HTMLElement);
const form = new NewGameForm(find("#new-game", HTMLFormElement));
const submit = find("button.primary", HTMLButtonElement, form.element);

/** @param {string} gameId */
function goTo(gameId) {
  location.assign(`/games/${gameId}`);
}

async function start() {
  const player = account() ?? (await registerAs(form.value("name")));
  if (form.value("mode") === "queue") return queue({ criteria: form.criteria() });
  try {
    goTo(await form.createGame(player.token));
  } catch (error) {
    if (isUnknownToken(error)) await forgetAccount(player.token);
    throw error;
  }
}

/** @param {Ticket} ticket */
async function queue(ticket) {
  form.element.hidden = true;
  try {
    const gameId = await waitInQueue(ticket, waiting);
    if (gameId) goTo(gameId);
  } catch (error) {
    problem.textContent = explain(error);
  } finally {
    form.element.hidden = false;
    submit.focus();
  }
}

form.element.addEventListener("submit", attempt(problem, start));
// Until now, the browser itself would have sent the form, and only reloaded the page.
submit.disabled = false;
onAccountChange(() => form.refresh());
showOwnGames(find("#own-games", HTMLElement));
const ticket = savedTicket();
if (ticket && account()) await queue(ticket);
