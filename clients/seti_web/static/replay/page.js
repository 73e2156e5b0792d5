// A finished game to step through, on the site or in a file of its own.

import { seatNames, wayOut } from "../game/seats.js";
import { element, find } from "../common/dom.js";
import { _ } from "../common/language.js";
import { present } from "../table/scene.js";
import { createTable } from "../table/table.js";
import { placeOf, stepAt } from "./address.js";
import { createChart } from "./chart.js";
import { createControls } from "./controls.js";
import { createLog } from "./log.js";

/** @import { Replay, ReplayStep, View } from "seti" */

const replay = await unpack(find("#packed", HTMLScriptElement).text);
const game = present(replay.game);
const names = seatNames(game);
const last = replay.steps.length - 1;

const table = createTable(find("#replay", HTMLElement), { catalog: present(replay.catalog) });
const notice = element("p", { class: "replay-notice", role: "status" });
table.slots.prompt.append(notice);
const controls = createControls(table.slots.prompt, replay, show);
const chart = createChart(table.slots.log, replay, controls.jump);
const log = createLog(table.slots.log, replay, controls.jump);
let remembering = 0;

// By the time of this event, `show` may have put an earlier step into the address again.
addEventListener("hashchange", ({ newURL }) => goTo(new URL(newURL).hash));
goTo(location.hash);

/**
 * @param {string} packed
 * @returns {Promise<Replay>}
 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/** @param {string} place A fragment of the address. */
function goTo(place) {
  const index = stepAt(place, replay);
  controls.jump(index ?? 0);
  if (index === undefined) {
    notice.textContent = _("This game has no {place}, so here is its set-up.", { place });
  }
}

/** @param {number} index */
function show(index) {
  const step = present(replay.steps[index]);
  const notes = index === last ? game.seats.map(wayOut) : [];
  const { secrets } = step;
  table.draw({ view: afterItsTurn(step), facts: present(step.facts), secrets, names, notes });
  chart.mark(index);
  log.mark(index);
  notice.textContent = replay.hasNewerRules
    ? _("This game's rules are newer than this page, so card texts and projections may differ.")
    : "";
  // Browsers limit how often the address may change.
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", placeOf(index, replay)), 150);
}

/**
 * A record keeps each position as the next turn begins. A replay shows it as the end of the last
 * one, with that seat's board in front.
 * @param {ReplayStep} step
 * @returns {View}
 */
function afterItsTurn({ view, turns }) {
  const table = present(view?.table);
  const { round = 1, number = 0, seat = 0 } = turns.at(-1) ?? {};
  const turn = { ...present(table.turn), number, seat };
  return { ...present(view), table: { ...table, round, turn, prompt: undefined } };
}
