// Each seat's projected score, turn by turn. The score itself would hide the end-game points.

import { element, svg } from "../common/dom.js";
import { _ } from "../common/language.js";
import { seatMarker } from "../table/icons.js";
import { roundStarts } from "./rounds.js";

/** @import { Replay } from "seti" */

// The plot is this wide and high in its own units, and is stretched to fit.
const SIZE = 100;

/**
 * @param {HTMLElement} parent
 * @param {Replay} replay
 * @param {(index: number) => void} jump
 */
export function createChart(parent, replay, jump) {
  const scores = replay.steps.map(({ facts }) => (facts?.seats ?? []).map((s) => s.projectedScore));
  const seats = (scores[0] ?? []).map((_score, seat) => seat);
  const last = scores.length - 1;
  const top = Math.max(1, ...scores.flat());
  const x = (/** @type {number} */ step) => (SIZE * step) / last;
  const upright = (/** @type {string} */ kind, /** @type {number} */ step) =>
    svg("line", { class: kind, x1: x(step), x2: x(step), y2: SIZE });
  const lineOf = (/** @type {number} */ seat) =>
    scores.map((all, step) => `${x(step)},${SIZE * (1 - (all[seat] ?? 0) / top)}`).join(" ");

  const rounds = roundStarts(replay);
  const cursor = upright("cursor", 0);
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    rounds.map(({ step }) => upright("tick", step)),
    seats.map((seat) => svg("polyline", { class: `line-${seat}`, points: lineOf(seat) })),
    cursor,
  );
  const ticks = rounds.map(({ round, step }) =>
    element("span", { style: { left: `${x(step)}%` } }, round),
  );
  const figures = seats.map(() => element("b"));
  const key = seats.map((seat) => element("li", {}, seatMarker(seat), stroke(seat), figures[seat]));
  parent.append(
    element(
      "figure",
      { class: "chart" },
      element("figcaption", {}, _("Scores if the game ended there, by round")),
      element("ul", {}, key),
      element("div", { class: "plot" }, plot, ticks),
    ),
  );

  /** @param {MouseEvent} event */
  function jumpTo({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    jump(Math.round((last * (clientX - left)) / width));
  }
  // A finger that comes down may be about to scroll, so only its tap counts.
  plot.addEventListener("click", jumpTo);
  plot.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons) jumpTo(event);
  });

  return {
    /** @param {number} step */
    mark(step) {
      cursor.setAttribute("transform", `translate(${x(step)})`);
      figures.forEach((figure, seat) => (figure.textContent = String(scores[step]?.[seat])));
    },
  };
}

/**
 * A piece of a seat's line, whose dashes tell it from the others.
 * @param {number} seat
 */
function stroke(seat) {
  return svg(
    "svg",
    { width: 18, height: 4, "aria-hidden": "true" },
    svg("polyline", { class: `line-${seat}`, points: "0,2 18,2" }),
  );
}
