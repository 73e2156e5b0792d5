// Making elements. Text is always text: nothing here parses markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | {readonly [index: number]: Child, readonly length: number}} Child */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | null | undefined | Style | Listener>} Attributes */

/**
 * An HTML element. A function listens (`onclick`), an object is the `style`, true is an empty
 * attribute, and false, null and undefined are left out, as they are among the children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. The focus returns to the one with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const next = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (next instanceof HTMLElement || next instanceof SVGElement) {
    next.focus({ preventScroll: true });
  }
}

/**
 * The element that a selector names, which must exist and be of that type.
 * @template {Element} Type
 * @param {string} selector
 * @param {new () => Type} type
 * @param {ParentNode} [root]
 * @returns {Type}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return found;
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") {
      made.addEventListener(name.slice("on".length), value);
    } else if (typeof value === "object") {
      // The content security policy forbids a style attribute, but not its properties.
      for (const [property, setting] of Object.entries(value)) {
        made.style.setProperty(property, String(setting));
      }
    } else {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...nodes(children));
  return made;
}

/**
 * @param {unknown} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}
