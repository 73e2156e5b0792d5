// The box that says what is asked, with the buttons for what has no place on the table.

import { element, redraw } from "../common/dom.js";
import { _ } from "../common/language.js";
import { amounts } from "../table/icons.js";
import { answerButtons, freeButtons, mainButtons, smallButton } from "./buttons.js";

/** @import { Catalog, View } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Decision } from "./decision.js" */

export class Prompt {
  clock = element("span");

  #sentence = element("p", { class: "sentence", tabindex: -1, "aria-live": "polite" });
  #holdings = element("p", { class: "holdings" });
  #steps = element("div", { class: "steps" });
  #buttons = element("div", { class: "buttons" });
  #whyNot = element("p", { class: "unavailable", role: "status" });
  #box = element("div", { class: "prompt" });
  #catalog;

  /**
   * @param {HTMLElement} parent
   * @param {Catalog} catalog
   * @param {() => unknown} showLog
   */
  constructor(parent, catalog, showLog) {
    this.#catalog = catalog;
    const log = smallButton("log", _("Log"), showLog, { style: "quiet show-log" });
    const asking = element("div", { class: "asking" }, this.#sentence, this.clock, log);
    this.#box.append(asking, this.#holdings, this.#steps, this.#buttons, this.#whyNot);
    parent.append(this.#box);
  }

  focus() {
    this.#sentence.focus({ preventScroll: true });
  }

  /**
   * Says something while the person has nothing to decide.
   * @param {string} text
   * @param {Child} [buttons]
   */
  tell(text, buttons) {
    redraw(this.#holdings);
    this.#draw("idle", text, buttons && element("div", { class: "row" }, buttons));
  }

  /**
   * @param {Decision} decision
   * @param {Controls} controls
   */
  ask(decision, controls) {
    const { position, picked } = decision;
    const mains = mainButtons(decision, controls, this.#catalog, (reason) =>
      redraw(this.#whyNot, reason),
    );
    const cancel = picked && smallButton("cancel", _("Cancel"), () => controls.pick());
    const buttons = [
      element("div", { class: "grid" }, mains, cancel),
      !picked && answerButtons(decision, controls),
      !picked && element("div", { class: "free-kinds" }, freeButtons(decision, controls)),
    ];
    const undo = [element("span", { "aria-hidden": "true" }, "↶"), _("Undo")];
    const steps = [
      smallButton("marked", _("Go to the marked things"), controls.goToMarked, {
        style: "skip-to",
      }),
      smallButton("all", _("All actions"), controls.chooseFromAll),
      smallButton("undo", undo, controls.undo, { unavailable: !controls.canUndo }),
    ];
    redraw(this.#holdings, holdings(position.view));
    const text = picked ? _("Choose where it goes.") : position.promptLabel;
    this.#draw(controls.isBusy ? "busy" : "asked", text, buttons, steps);
  }

  /**
   * @param {"asked" | "busy" | "idle"} mode
   * @param {string} text
   * @param {Child} buttons
   * @param {Child} [steps]
   */
  #draw(mode, text, buttons, steps) {
    const hasFocus = () => this.#box.contains(document.activeElement);
    const hadFocus = hasFocus();
    this.#box.dataset.mode = mode;
    if (this.#sentence.textContent !== text) redraw(this.#sentence, text);
    redraw(this.#whyNot);
    redraw(this.#buttons, buttons);
    redraw(this.#steps, steps);
    if (hadFocus && !hasFocus()) this.focus();
  }
}

/**
 * On a phone, the seats' tiles have scrolled away by the time that one chooses a card.
 * @param {View | undefined} view
 */
function holdings(view) {
  const player = view?.table?.players[view.seat ?? -1];
  if (!player) return null;
  const { turn } = view.table ?? {};
  const moves = turn && turn.seat === view.seat ? turn.movePoints : 0;
  return [
    amounts([
      { resource: "RESOURCE_CREDIT", count: player.credits },
      { resource: "RESOURCE_ENERGY", count: player.energy },
      { resource: "RESOURCE_PUBLICITY", count: player.publicity },
      { resource: "RESOURCE_DATA", count: player.data },
    ]),
    moves > 0 && amounts([{ resource: "RESOURCE_MOVE", count: moves }]),
  ];
}
