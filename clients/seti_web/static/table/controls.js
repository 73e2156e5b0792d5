// The controls that stand for things, and the parts that their details are made of.

import { element, svg } from "../common/dom.js";
import { _ } from "../common/language.js";

/** @import { Attributes, Child } from "../common/dom.js" */
/** @import { Offer, Scene } from "./scene.js" */

/**
 * How one kind of thing is named and shown. The arguments after the scene are its key's parts.
 * @typedef {object} Kind
 * @property {(scene: Scene, ...parts: any[]) => string} name
 * @property {(scene: Scene, ...parts: any[]) => Child} details
 * @property {(scene: Scene, ...parts: any[]) => string[]} [related] Things whose actions it shows too.
 * @property {(scene: Scene, ...parts: any[]) => Child} [choice] Its control, when it is offered and
 *   has no place on the table.
 * @property {boolean} [lasts] Its details can be open while it has no control on the table.
 */

/**
 * @typedef {object} Look
 * @property {string} class
 * @property {(string | false | undefined)[]} [says] What the drawing tells beyond the thing's name.
 * @property {Offer} [offer] In place of the thing's own.
 * @property {Attributes} [attributes]
 */

/**
 * A thing's button. A screen reader reads what it shows, and whatever that leaves out.
 * @param {Scene} scene
 * @param {string} key
 * @param {Look} look
 * @param {Child[]} children
 */
export function control(scene, key, look, ...children) {
  const button = element("button", { type: "button", ...attributesOf(scene, key, look) }, children);
  const pictures = [...button.querySelectorAll("[aria-label]")].map((part) =>
    part.getAttribute("aria-label"),
  );
  const shown = [button.textContent, ...pictures].join();
  const unseen = wordsFor(scene, key, look).filter((words) => !shown.includes(words));
  if (unseen.length)
    button[shown.includes(scene.nameOf(key)) ? "append" : "prepend"](
      span("visually-hidden", unseen.join(", ")),
    );
  return button;
}

/**
 * The same on the map.
 * @param {Scene} scene
 * @param {string} key
 * @param {Look} look
 * @param {Child[]} children
 */
export function mapControl(scene, key, look, ...children) {
  const title = svg("title", {}, wordsFor(scene, key, look).join(", "));
  return svg("g", { role: "button", ...attributesOf(scene, key, look) }, title, children);
}

/**
 * A button with a thing's name, for lists.
 * @param {Scene} scene
 * @param {string} key
 * @param {Child} [picture]
 */
export function chip(scene, key, picture) {
  return control(scene, key, { class: "chip" }, picture, clipped(scene.nameOf(key)));
}

/**
 * One line of text, cut short where it has no room. It keeps its own direction of writing.
 * @param {string} text
 */
export const clipped = (text) => element("bdi", { class: "clipped" }, text);

/**
 * Controls that Tab enters once, and that the arrow keys move between.
 * @param {string} name
 * @param {string} className
 * @param {Child[]} children
 */
export function group(name, className, ...children) {
  const attributes = { class: className, role: "group", "aria-label": name, "data-group": true };
  return element("div", attributes, children);
}

/**
 * Labelled lines of a thing's details. A line with nothing to say is left out.
 * @param {[string, ...Child[]][]} lines
 */
export function described(...lines) {
  const told = lines.filter(([, ...parts]) => saysSomething(parts));
  return element(
    "dl",
    { class: "described" },
    told.map(([label, ...parts]) => [element("dt", {}, label), element("dd", {}, parts)]),
  );
}

/** @param {Child[]} children */
export const paragraph = (...children) => element("p", {}, children);

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const span = (className, ...children) => element("span", { class: className }, children);

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const box = (className, ...children) => element("div", { class: className }, children);

/** @type {(scene: Scene, key: string, look: Look) => string[]} */
function wordsFor(scene, key, { says = [], offer = scene.offers.get(key) }) {
  const offered = offer && (offer.asked ? _("to choose") : _("you can act here"));
  return [scene.nameOf(key), ...says, offered].flatMap((words) => words || []);
}

/** @type {(child: unknown) => boolean} */
const saysSomething = (child) =>
  Array.isArray(child) ? child.some(saysSomething) : Boolean(child) || child === 0;

/**
 * @param {Scene} scene
 * @param {string} key
 * @param {Look} look
 * @returns {Attributes}
 */
function attributesOf(scene, key, { offer = scene.offers.get(key), ...look }) {
  scene.drawn.add(key);

  return {
    class: `thing ${look.class}`,
    tabindex: -1,
    "data-thing": key,
    "data-offer": offer && (offer.asked ? "asked" : "possible"),

    ...look.attributes,
  };
}
