// Modal dialogs. Escape closes them, and the focus returns to where it was.

import { element } from "./dom.js";
import { _ } from "./language.js";

/**
 * Shows a dialog until it is closed, and gives what `close` was called with, or else null.
 * @template Answer
 * @param {string} title
 * @param {(close: (answer?: Answer) => void) => import("./dom.js").Child} content
 * @returns {Promise<Answer | null>}
 */
export function showDialog(title, content) {
  return new Promise((resolve) => {
    /** @type {Answer | null} */
    let answered = null;
    const dialog = element("dialog", { "aria-label": title }, element("h2", {}, title));
    const close = (/** @type {Answer | undefined} */ answer) => {
      answered = answer ?? null;
      dialog.close();
    };
    dialog.append(element("div", { class: "stack" }, content(close)));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(answered);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * Asks whether to go ahead. `action` is the text of the button that does.
 * @param {{title: string, text: string, action: string, danger?: boolean}} question
 */
export async function confirmed({ title, text, action, danger = false }) {
  const answer = await showDialog(title, (close) => [
    element("p", {}, text),
    element(
      "div",
      { class: "row end" },
      element("button", { onclick: () => close(), autofocus: danger }, _("Cancel")),
      element(
        "button",
        { class: danger ? "danger" : "primary", onclick: () => close(true), autofocus: !danger },
        action,
      ),
    ),
  ]);
  return answer === true;
}
