// What a person can choose: the legal actions and the routes, each with what the server says of it.

import { element } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { effects } from "../table/effects.js";
import { amounts } from "../table/icons.js";
import * as things from "../table/things.js";
import { moverOf, targetOf } from "./targets.js";

/** @import { Action, ActionRole, Amount, Effect, Route, Update } from "seti" */

/**
 * @typedef {object} Choice
 * @property {string} id The action's id, or a route's piece and end.
 * @property {string} kind The field of Action that is set, such as "playCard".
 * @property {Action[]} actions
 * @property {ActionRole} role
 * @property {string} title
 * @property {Amount[]} cost
 * @property {Amount[]} gain
 * @property {Effect[]} effects
 * @property {string} text What it brings, in words.
 * @property {boolean} endsDraft
 * @property {boolean} [isRoute] Its text counts its steps, and says nothing of its gain.
 * @property {boolean} [reveals]
 * @property {boolean} [endsTurn]
 * @property {boolean} [onlyLoses]
 * @property {string} [target] The key of the thing that it is taken on.
 * @property {string} [mover] The key of the piece that it moves.
 */

/**
 * @param {Update} update
 * @returns {Choice[]}
 */
export function legalChoices({ legalActions, actionLabelParts, facts, view, seat = 0 }) {
  return legalActions.flatMap((action, index) => {
    const [label, known] = [actionLabelParts[index], facts?.actions[index]];
    if (!label || !known || !view) return [];
    return {
      ...known,
      id: String(known.id),
      kind: Object.keys(action)[0] ?? "",
      actions: [action],
      title: label.title,
      text: label.gain,
      target: targetOf(action, view, legalActions),
      mover: action.move && moverOf(action.move, seat),
    };
  });
}

/**
 * @param {Route} route
 * @param {number} seat
 * @param {(key: string) => string} nameOf
 * @returns {Choice}
 */
export function routeChoice(route, seat, nameOf) {
  const [mover, target] = [moverOf(route, seat), things.space(route.toSpace)];
  const values = { start: nameOf(things.space(route.fromSpace)), end: nameOf(target) };
  const steps = ngettext("{count} step", "{count} steps", route.spaces.length);
  const stop = route.decisionSpaces.find((space) => space !== route.toSpace);
  return {
    ...route,
    id: `${mover}>${target}`,
    kind: "move",
    isRoute: true,
    role: "ACTION_ROLE_FREE",
    title: route.capsule
      ? _("Move the capsule from {start} to {end}", values)
      : _("Move the probe from {start} to {end}", values),
    effects: [],
    text:
      stop === undefined
        ? steps
        : _("{steps}, with a stop for a decision at {place}", {
            steps,
            place: nameOf(things.space(stop)),
          }),
    target,
    mover,
  };
}

/**
 * A choice's title, cost and gain.
 * @param {Choice} choice
 * @param {boolean} [brief] Pictures for the gain, as beside a card whose text is on show already.
 */
export function choiceContents(choice, brief = false) {
  const { title, cost, gain, text } = choice;
  const brings = (brief || choice.isRoute) && gain.length + choice.effects.length > 0;
  return [
    element("strong", {}, title),
    (cost.length > 0 || brings) &&
      element(
        "span",
        { class: "terms" },
        cost.length > 0 && element("span", {}, _("Pay"), " ", amounts(cost)),
        brings && element("span", {}, _("Get"), " ", amounts(gain), effects(choice.effects)),
      ),
    text && element("span", { class: brief ? "visually-hidden" : "outcome" }, text),
  ];
}

/**
 * @param {Choice} choice
 * @param {(choice: Choice) => void} take
 * @param {boolean} [brief]
 */
export function choiceButton(choice, take, brief) {
  return element(
    "button",
    { class: "choice", ...choiceAttributes(choice, take) },
    choiceContents(choice, brief),
    choice.endsDraft && element("span", { class: "final" }, _("Can't be undone")),
  );
}

/**
 * @param {Choice} choice
 * @param {(choice: Choice) => void} take
 */
export function choiceAttributes(choice, take) {
  return {
    "data-choice": choice.id,
    "data-key": choice.id,
    // The second half of a double click may fall on a button that the first has brought there.
    onclick: (/** @type {MouseEvent} */ click) =>
      (click.detail < 2 || !choice.endsDraft) && take(choice),
  };
}

/**
 * What a main action or a card lacks. With no card, the answer is about the action as a whole.
 * @param {Update} update
 * @param {string} action
 * @param {number} [card]
 */
export function whyNot({ facts, unavailableLabels }, action, card = 0) {
  const index = facts?.unavailable.findIndex((it) => it.action === action && it.card === card);
  return unavailableLabels[index ?? -1];
}
