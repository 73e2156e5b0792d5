// Every turn of a replay, with its decisions and what followed from them.

import { seatNames } from "../game/seats.js";
import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { seatMarker } from "../table/icons.js";
import { present } from "../table/scene.js";

/** @import { Replay, ReplayEntry, ReplayTurn } from "seti" */

/**
 * @param {HTMLElement} parent
 * @param {Replay} replay
 * @param {(index: number) => void} jump
 */
export function createLog(parent, { game, steps }, jump) {
  const names = seatNames(present(game));
  const parts = steps.map(({ turns }, index) =>
    element(
      "div",
      { "data-step": index, onclick: () => jump(index) },
      turns.map((turn) => [element("h2", {}, turnTitle(turn, names)), turn.entries.map(drawEntry)]),
    ),
  );
  const about = _(
    "An unofficial replay of SETI, a game by Tomáš Holek, published by Czech Games Edition.",
  );
  const log = element(
    "section",
    { class: "replay-log", tabindex: 0, "aria-label": _("Log") },
    parts,
    element("p", { class: "about" }, about),
  );
  parent.append(log);

  return {
    /** @param {number} index */
    mark(index) {
      log.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const part = present(parts[index]);
      part.ariaCurrent = "step";
      // Not by scrollIntoView, which on a phone would move the whole page.
      log.scrollTop = part.offsetTop;
    },
  };
}

/**
 * @param {ReplayTurn} turn
 * @param {string[]} names
 */
export function turnTitle({ round, number, seat }, names) {
  if (seat === undefined) return _("The first tucks");
  const title = _("Round {round}, turn {number}", { round, number });
  return [title, " ", seatMarker(seat), " ", element("bdi", {}, names[seat])];
}

/** @param {ReplayEntry} entry */
function drawEntry({ number, action, autopilot, sentences }) {
  return element(
    "p",
    {},
    action && [element("span", { class: "number" }, number), " ", element("code", {}, action)],
    autopilot && element("span", { class: "badge" }, _("autopilot")),
    sentences.map((sentence) => ` ${sentence}`),
  );
}
