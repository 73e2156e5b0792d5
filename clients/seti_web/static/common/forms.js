// Forms that make a call.

import { element } from "./dom.js";
import { explain } from "./errors.js";

/** Where a failure is told. It takes no room while it is empty. */
export function problemLine() {
  return element("p", { class: "notice bad", role: "alert" });
}

/**
 * A listener that does its work once at a time, and says in `line` why it failed.
 * @param {Element} line
 * @param {() => Promise<unknown>} work
 */
export function attempt(line, work) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    // Not `disabled`, which would drop the keyboard's focus.
    const button = event instanceof SubmitEvent ? event.submitter : event.currentTarget;
    const mark = () => button instanceof Element && button.setAttribute("aria-disabled", `${busy}`);
    busy = true;
    mark();
    line.textContent = "";
    try {
      await work();
    } catch (error) {
      line.textContent = explain(error);
      line.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
      mark();
    }
  };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return element("label", { class: "field" }, element("span", {}, label), control);
}
