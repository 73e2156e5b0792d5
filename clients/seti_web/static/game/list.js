// The legal actions as a plain list, in a dialog.

import { showDialog } from "../common/dialog.js";
import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { choiceButton, whyNot } from "./choices.js";
import { FREE_KINDS, MAIN_KINDS } from "./kinds.js";

/** @import { Update } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Choice } from "./choices.js" */
/** @typedef {(choice: Choice) => void} Take */

/**
 * Asks for any action of the decision. Free actions are folded away by their kind.
 * @param {Update} position
 * @param {Choice[]} choices
 */
export function chooseFromAll(position, choices) {
  const answers = choices.filter(({ role }) => role !== "ACTION_ROLE_FREE");
  const free = choices.filter(({ role }) => role === "ACTION_ROLE_FREE");
  const unnamed = free.filter((choice) => !FREE_KINDS.some(({ kind }) => kind === choice.kind));
  const lacking = MAIN_KINDS.flatMap(({ action, name }) => {
    const reason = whyNot(position, action);
    return reason ? element("li", {}, unavailable(name, reason)) : [];
  });
  return ask(position.promptLabel, (take) => [
    listed(answers, take),
    free.length > 0 && element("h3", {}, _("Free actions")),
    FREE_KINDS.map(({ kind, name }) =>
      folded(
        name,
        free.filter((choice) => choice.kind === kind),
        take,
      ),
    ),
    listed(unnamed, take),
    lacking.length > 0 && [element("h3", {}, _("Not available")), element("ul", {}, lacking)],
  ]);
}

/**
 * Asks for one of some actions.
 * @param {string} title
 * @param {Choice[]} choices
 */
export function chooseFrom(title, choices) {
  return ask(title, (take) => listed(choices, take));
}

/**
 * @param {string} name
 * @param {string} reason
 */
export function unavailable(name, reason) {
  return element("p", { class: "unavailable" }, element("strong", {}, name), " ", reason);
}

/**
 * @param {string} title
 * @param {(take: Take) => Child} contents
 * @returns {Promise<Choice | null>}
 */
function ask(title, contents) {
  return showDialog(title, (close) => [
    element("div", { class: "choice-list" }, contents(close)),
    element("div", { class: "row end" }, element("button", { onclick: () => close() }, _("Close"))),
  ]);
}

/**
 * @param {Choice[]} choices
 * @param {Take} take
 */
function listed(choices, take) {
  const losing = choices.filter((choice) => choice.onlyLoses);
  return [
    buttons(
      choices.filter((choice) => !choice.onlyLoses),
      take,
    ),
    losing.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, _("Exchanges that only lose")),
        buttons(losing, take),
      ),
  ];
}

/**
 * @param {string} name
 * @param {Choice[]} choices
 * @param {Take} take
 */
function folded(name, choices, take) {
  return (
    choices.length > 0 &&
    element("details", {}, element("summary", {}, name), listed(choices, take))
  );
}

/**
 * @param {Choice[]} choices
 * @param {Take} take
 */
function buttons(choices, take) {
  const items = choices.map((choice) => element("li", {}, choiceButton(choice, take)));
  return items.length > 0 && element("ul", {}, items);
}
