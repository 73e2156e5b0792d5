// What the page says above everything else: that it is reconnecting, or that something was refused.

import { element, find, redraw } from "../common/dom.js";
import { _ } from "../common/language.js";

/** @import { Trouble } from "./connection.js" */

// A replica that hands over to another is no news.
const GRACE_MS = 600;

const connection = find("#connection", HTMLElement);
const problem = find("#problem", HTMLElement);
/** @type {Trouble} */
let current = "";
let timer = 0;

/** @param {Trouble} trouble */
export function showTrouble(trouble) {
  if (trouble === current) return;
  current = trouble;
  clearTimeout(timer);
  const text = {
    "": "",
    broken: _("Connection lost. Reconnecting… Nothing that you did is lost."),
    limited: _("The server asks us to slow down. Trying again…"),
  }[trouble];
  timer = setTimeout(() => (connection.textContent = text), trouble ? GRACE_MS : 0);
}

/** @param {string} text Empty to take the notice away. */
export function showProblem(text) {
  const close = element("button", { class: "small", onclick: () => showProblem("") }, _("Close"));
  redraw(problem, text ? [element("span", {}, text), close] : []);
}
