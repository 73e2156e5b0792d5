// Stepping through a replay by its buttons, its slider and the keyboard.

import { resultText } from "../game/results.js";
import { seatNames } from "../game/seats.js";
import { element, redraw, svg } from "../common/dom.js";
import { _, pgettext } from "../common/language.js";
import { present } from "../table/scene.js";
import { turnTitle } from "./log.js";
import { roundStarts } from "./rounds.js";

/** @import { Replay } from "seti" */

const PLAY_MS = 1500;
const PICTURES = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2L4.5 8l6 6L12 12.5 7.5 8 12 3.5z",
  play: "M4 2v12l10-6z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  next: "M5.5 2l6 6-6 6L4 12.5 8.5 8 4 3.5z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/**
 * @param {HTMLElement} parent
 * @param {Replay} replay
 * @param {(index: number) => void} show
 */
export function createControls(parent, replay, show) {
  const last = replay.steps.length - 1;
  const starts = roundStarts(replay).map(({ step }) => step);
  let shown = 0;
  let playing = 0;

  const earlier = [
    button("first", _("Set-up"), () => jump(0)),
    button("back", _("Previous turn"), () => jump(shown - 1)),
  ];
  const later = [
    button("next", _("Next turn"), () => jump(shown + 1)),
    button("last", _("The end"), () => jump(last)),
  ];
  const play = button("play", pgettext("replay", "Play"), () => setPlaying(!playing));
  /** @type {HTMLInputElement} */
  const slider = element("input", {
    type: "range",
    max: last,
    "aria-label": pgettext("replay", "Turn"),
    oninput: () => jump(slider.valueAsNumber),
  });
  const moment = element("p", { class: "moment", role: "status" });
  const buttons = element("div", { class: "steppers" }, earlier, play, later);
  parent.append(moment, slider, buttons);
  document.addEventListener("keydown", onKey);

  /** @param {number} index */
  function go(index) {
    shown = Math.max(0, Math.min(last, index));
    show(shown);
    redraw(moment, momentOf(shown, replay));
    slider.valueAsNumber = shown;
    slider.ariaValueText = moment.textContent;
    // A button that is `disabled` would drop the keyboard's focus.
    for (const each of earlier) each.ariaDisabled = String(shown === 0);
    for (const each of later) each.ariaDisabled = String(shown === last);
  }

  /** @param {number} index */
  function jump(index) {
    setPlaying(false);
    go(index);
  }

  /** @param {boolean} wanted */
  function setPlaying(wanted) {
    clearInterval(playing);
    const step = () => (shown < last ? go(shown + 1) : setPlaying(false));
    playing = wanted ? setInterval(step, PLAY_MS) : 0;
    play.ariaPressed = String(wanted);
    play.querySelector("path")?.setAttribute("d", PICTURES[wanted ? "pause" : "play"]);
    if (wanted && shown === last) go(0);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: event.shiftKey ? (starts.findLast((step) => step < shown) ?? 0) : shown - 1,
      ArrowRight: event.shiftKey ? (starts.find((step) => step > shown) ?? last) : shown + 1,
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target !== undefined) jump(target);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
      setPlaying(!playing);
    } else return;
    event.preventDefault();
  }

  return { jump };
}

/**
 * @param {keyof PICTURES} picture
 * @param {string} label
 * @param {() => void} onclick
 */
function button(picture, label, onclick) {
  return element(
    "button",
    { "aria-label": label, title: label, onclick },
    svg(
      "svg",
      { viewBox: "0 0 16 16", "aria-hidden": "true" },
      svg("path", { d: PICTURES[picture] }),
    ),
  );
}

/**
 * @param {number} index
 * @param {Replay} replay
 */
function momentOf(index, { game, steps }) {
  const turn = steps[index]?.turns.at(-1);
  if (index === steps.length - 1) return resultText(present(game), undefined);
  return turn ? turnTitle(turn, seatNames(present(game))) : _("Set-up");
}
