// A running or finished game: the table, with the prompt, the clocks and the log around it.

import { element, find } from "../common/dom.js";
import { explain } from "../common/errors.js";
import { _ } from "../common/language.js";
import { createTable } from "../table/table.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { Deadline } from "./deadline.js";
import { Draft } from "./draft.js";
import { createLog } from "./log.js";
import { showMenu } from "./menu.js";
import { showProblem } from "./notices.js";
import { Prompt } from "./prompt.js";
import { replayLink, resultText, showResults } from "./results.js";
import { seatNames, wayOut } from "./seats.js";
import { alertTurn } from "./turn-alert.js";
import { abortText } from "./waiting.js";

/** @import { Catalog, Game, Update } from "seti" */
/** @import { Connection } from "./connection.js" */

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Catalog} catalog
 * @param {Game} game
 * @param {Update} first
 */
export function createScreen(root, connection, catalog, game, first) {
  const { signal } = connection;
  const { seat } = first;

  const table = createTable(root, {
    catalog,
    signal,
    extras: (key) => controls.extras(key),
    onChoose: (key) => controls.onChoose(key),
  });
  const clocks = new Clocks(signal);
  const draft = new Draft(connection, game.id, first, { onChange: draw, onRefusal: refused });
  const deadline = new Deadline(draft, clocks, signal);
  const log = createLog(table.slots.log);
  const prompt = new Prompt(table.slots.prompt, catalog, log.show);
  const controls = new Controls({ table, prompt, draft, deadline, draw, signal });

  for (const [each, face] of table.slots.clocks.entries()) clocks.showIn(each, face);
  if (seat !== undefined) clocks.showIn(seat, prompt.clock);
  const menu = find("#menu", HTMLElement);
  menu.hidden = false;
  menu.addEventListener("click", () => showMenu(isPlaying() ? resign : undefined), { signal });

  function isPlaying() {
    return seat !== undefined && game.status === "GAME_STATUS_RUNNING" && !wayOut(game.seats[seat]);
  }

  function resign() {
    return connection.call("GameService/Resign", { gameId: game.id }).catch(refused);
  }

  /** @param {unknown} error */
  function refused(error) {
    if (!signal.aborted) showProblem(explain(error));
  }

  function draw() {
    const { view, facts, version } = draft.position;
    if (!view || !facts || signal.aborted) return;
    const decision = controls.refresh();
    const names = seatNames(game);
    table.draw({ view, facts, names, notes: game.seats.map(wayOut), offers: decision.offers() });
    log.setDraft(draft.happened);
    if (decision.choices.length) prompt.ask(decision, controls);
    else prompt.tell(...standing(names[view.table?.prompt?.seat ?? 0] ?? ""));
    alertTurn(decision.choices.length > 0);
    deadline.watch();
    Object.assign(root.dataset, {
      version,
      drafted: draft.steps.flat().length,
      state: draft.state,
    });
  }

  /**
   * @param {string} name Of the seat to act.
   * @returns {[text: string, buttons?: HTMLElement[]]}
   */
  function standing(name) {
    if (game.status === "GAME_STATUS_ABORTED") return [abortText(game)];
    if (game.status === "GAME_STATUS_FINISHED") {
      const onclick = () => showResults(game, draft.position);
      const result = element(
        "button",
        { class: "primary", "data-key": "result", onclick },
        _("Result"),
      );
      return [resultText(game, seat), [result, replayLink(game)]];
    }
    if (isPlaying()) return [_("Waiting for {name}…", { name })];
    if (seat === undefined) return [_("You are watching. {name} is to act.", { name })];
    return [_("You are out of the game. {name} is to act.", { name })];
  }

  return {
    /**
     * @param {Game} newest
     * @param {Update} update
     */
    update(newest, update) {
      game = newest;
      clocks.set(update, game);
      // After a reconnection, drawing the same again could take a button from under a finger.
      if (update.previousVersion === update.version) return deadline.watch();
      log.add(update);
      void (update === first ? draft.resume() : draft.setUpdate(update));
      if (update.status === "GAME_STATUS_FINISHED") void showResults(game, update);
    },
  };
}
