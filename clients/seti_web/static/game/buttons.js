// The prompt's buttons: for the main actions, the answers and the kinds of free action.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { amounts } from "../table/icons.js";
import { entry } from "../table/scene.js";
import { parse } from "../table/things.js";
import { choiceAttributes, choiceButton, whyNot } from "./choices.js";
import { FREE_KINDS, MAIN_KINDS } from "./kinds.js";

/** @import { Catalog } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Decision } from "./decision.js" */

// So many answers fit beside the table, where they save a click.
const FEW = 4;

/**
 * With a probe picked up, only what a probe can do.
 * @param {Decision} decision
 * @param {Controls} controls
 * @param {Catalog} catalog
 * @param {(reason: Child) => void} explain
 */
export function mainButtons({ position, choices, picked }, controls, catalog, explain) {
  const shown = MAIN_KINDS.filter(({ kind }) => !picked || kind === "orbit" || kind === "land");
  return shown.map(({ action, kind, name }) => {
    const fitting = choices.filter((it) => it.kind === kind && it.role === "ACTION_ROLE_MAIN");
    const [first] = fitting;
    if (!first) {
      const reason = !picked && whyNot(position, action);
      const onclick = () => explain([element("strong", {}, name), " ", reason]);
      const label = [name, amounts(entry(catalog.mainActions, "action", action).cost)];
      return reason && smallButton(kind, label, onclick, { unavailable: true });
    }
    // An action on a card or a planet is shown in full first, even if there is only one.
    if (first.target && kind !== "launch") {
      const prices = new Set(fitting.map(({ cost }) => JSON.stringify(cost)));
      const label = [name, kind !== "playCard" && prices.size === 1 && amounts(first.cost)];
      return smallButton(kind, label, () => controls.chooseFrom(name, fitting));
    }
    const attributes = choiceAttributes(first, (choice) => controls.take(choice, false));
    return element("button", { class: "small", ...attributes }, name, amounts(first.cost));
  });
}

/**
 * @param {Decision} decision
 * @param {Controls} controls
 */
export function answerButtons({ choices }, controls) {
  const answers = choices.filter(({ role }) => role === "ACTION_ROLE_ANSWER");
  const onTable = answers.flatMap(({ target }) => target ?? []);
  // A card is better read on the table.
  const repeated = onTable.filter(
    (key) => !["card", "deck", "alienDeck"].includes(parse(key).kind),
  );
  return answers.map((choice) => {
    const { kind, target } = choice;
    if (kind === "endTurn") {
      const attributes = { class: "primary", ...choiceAttributes(choice, controls.take) };
      return element("button", attributes, _("Confirm and end the turn"));
    }
    if (target && (repeated.length > FEW || !repeated.includes(target))) return null;
    const button = choiceButton(choice, controls.take);
    button.classList.toggle("on-table-too", Boolean(target));
    return button;
  });
}

/**
 * @param {Decision} decision
 * @param {Controls} controls
 */
export function freeButtons({ choices }, controls) {
  return FREE_KINDS.map(({ kind, name, reminder }) => {
    const fitting = choices.filter((choice) => choice.kind === kind);
    const [first] = fitting;
    if (!first) return null;
    const onePiece = first.mover && fitting.every(({ mover }) => mover === first.mover);
    const onclick = () => {
      if (onePiece) return controls.pick(first.mover);
      if (kind === "placeData" && fitting.length === 1) return controls.take(first, false);
      return controls.chooseFrom(name, fitting);
    };
    return smallButton(kind, name, onclick, { style: reminder ? "reminder" : "" });
  });
}

/**
 * One that is unavailable keeps its place and the focus, and can still say why.
 * @param {string} key
 * @param {Child} label
 * @param {() => unknown} onclick
 */
export function smallButton(key, label, onclick, { style = "", unavailable = false } = {}) {
  const attributes = { class: `small ${style}`, "data-key": key, onclick };
  return element("button", { ...attributes, "aria-disabled": unavailable && "true" }, label);
}
