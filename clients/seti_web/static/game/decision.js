// One decision on the table: which things are marked, and what their details offer.

import * as things from "../table/things.js";
import { choiceButton, legalChoices, routeChoice, whyNot } from "./choices.js";
import { MAIN_KINDS } from "./kinds.js";
import { unavailable } from "./list.js";
import { mainActionsAt } from "./targets.js";

/** @import { Amount, Route, Update } from "seti" */
/** @import { Choice } from "./choices.js" */

export class Decision {
  #routes;
  #nameOf;

  /**
   * @param {Update} position
   * @param {Route[]} routes
   * @param {(key: string) => string} nameOf
   * @param {string} [picked] The key of the piece whose destination is being chosen.
   */
  constructor(position, routes, nameOf, picked) {
    this.position = position;
    this.choices = legalChoices(position);
    this.picked = this.canMove(picked) ? picked : undefined;
    this.#routes = routes;
    this.#nameOf = nameOf;
  }

  /** @param {string | undefined} key */
  canMove(key) {
    return key !== undefined && this.choices.some(({ mover }) => mover === key);
  }

  /** The keys of the things that answer the decision, as against free actions and main actions. */
  get asked() {
    const answers = this.choices.filter(({ role }) => role === "ACTION_ROLE_ANSWER");
    return answers.flatMap(({ target }) => target ?? []);
  }

  /** The marks for the table. */
  offers() {
    /** @type {Map<string, {asked?: boolean, cost?: Amount[]}>} */
    const offers = new Map();
    for (const { mover, target } of this.choices) {
      const key = mover ?? target;
      if (key) offers.set(key, {});
    }
    if (!this.picked) for (const key of this.asked) offers.set(key, { asked: true });
    for (const { mover, target, cost } of this.#moves()) {
      if (target && mover === this.picked) offers.set(target, { asked: true, cost });
    }
    return offers;
  }

  /**
   * What can be done on a thing, and what can't and why.
   * @param {string} key
   * @param {(choice: Choice) => void} take
   */
  extras(key, take) {
    const { position } = this;
    if (!position.view) return [];
    const { kind, args } = things.parse(key);
    const mains = mainActionsAt(key, position.view);
    const related = MAIN_KINDS.filter(({ action }) => mains.includes(action));
    const here = [...this.#moves(), ...this.choices.filter(({ mover }) => !mover)].filter(
      (choice) =>
        choice.target ? choice.target === key : related.some((main) => main.kind === choice.kind),
    );
    const lacking = related.map(({ action, name }) => [name, whyNot(position, action)]);
    if (kind === "card") {
      const [play] = MAIN_KINDS;
      lacking.push([play?.name, whyNot(position, "MAIN_ACTION_PLAY_CARD", Number(args[0]))]);
    }
    return [
      ...here.map((choice) => choiceButton(choice, take, kind === "card")),
      ...lacking.flatMap(([name, reason]) => (name && reason ? unavailable(name, reason) : [])),
    ];
  }

  /** The routes of the picked piece, or else of all. */
  #moves() {
    return this.#routes
      .map((route) => routeChoice(route, this.position.seat ?? 0, this.#nameOf))
      .filter(({ mover }) => !this.picked || mover === this.picked);
  }
}
