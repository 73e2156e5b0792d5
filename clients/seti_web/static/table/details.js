// The details of one thing: a panel on a laptop, and a sheet on a phone.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { box, group } from "./controls.js";
import { icon } from "./icons.js";
import { thing } from "./kinds.js";
import { patchChildren } from "./patch.js";

/** @import { Scene } from "./scene.js" */

const FOCUSABLE = "button:enabled, a[href], input:enabled, select:enabled, summary";

export class Details {
  #title = element("h2", { id: "details-title", tabindex: -1 });
  #extras = box("details-extras");
  #body = group(_("Details"), "details-body");
  #extrasOf;

  /**
   * @param {(key: string) => Node[]} extrasOf
   * @param {() => void} onClose
   */
  constructor(extrasOf, onClose) {
    this.#extrasOf = extrasOf;
    const close = {
      type: "button",
      class: "details-close",
      "aria-label": _("Close"),
      onclick: onClose,
    };
    this.element = element(
      "div",
      { class: "details", role: "dialog", "aria-labelledby": "details-title", hidden: true },
      box("details-head", this.#title, element("button", close, icon("close"))),
      element(
        "div",
        { class: "details-scroll", tabindex: 0, role: "group", "aria-labelledby": "details-title" },
        this.#extras,
        this.#body,
      ),
    );
  }

  /**
   * @param {Scene} scene
   * @param {string} key
   */
  draw(scene, key) {
    const shown = thing(scene, key);
    const focused = this.#buttons().findIndex((button) => button === document.activeElement);
    this.#title.replaceChildren(element("bdi", {}, shown.name()));
    this.#extras.replaceChildren(
      ...[key, ...shown.related()].flatMap((one) => this.#extrasOf(one)),
    );
    patchChildren(this.#body, box("", shown.details()));
    this.element.hidden = false;
    if (focused >= 0) (this.#buttons()[focused] ?? this.#title).focus({ preventScroll: true });
  }

  /** Starts at the top, on the caller's first button if there is one. */
  focus() {
    this.#extras.parentElement?.scrollTo(0, 0);
    (this.#buttons()[0] ?? this.#title).focus({ preventScroll: true });
  }

  hide() {
    this.element.hidden = true;
    this.#extras.replaceChildren();
    this.#body.replaceChildren();
  }

  #buttons() {
    return [...this.#extras.querySelectorAll(FOCUSABLE)].filter(
      (one) => one instanceof HTMLElement,
    );
  }
}
