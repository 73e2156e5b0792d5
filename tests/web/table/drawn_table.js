// Stands in for the game page's script: it shows any position, and measures the drawing.

import { element } from "../common/dom.js";
import { hasPicture } from "../table/art.js";
import { createTable } from "../table/table.js";

let table;
let offered = new Map();

const all = (selector) => [...document.querySelectorAll(`.table ${selector}`)];
const shown = (selector) => all(selector).filter((part) => part.checkVisibility());
const keys = (controls) => controls.map((control) => control.dataset.thing);

Object.assign(window, {
  start() {
    table?.close();
    scrollTo(0, 0);
    const extras = (key) => (offered.has(key) ? [element("button", {}, `Do ${key}`)] : []);
    table = createTable(document.getElementById("game"), { catalog: window.catalog, extras });
  },

  show({ offers, ...position }) {
    offered = new Map(Object.entries(offers));
    table.draw({ ...position, offers: offered });
  },

  openThing: (key) => table.open(key),

  /** Clockwise, in degrees. Null if the element is not moving. */
  angleHalfway(selector) {
    const [animation] = all(selector)[0].getAnimations();
    if (!animation) return null;
    animation.currentTime = animation.effect.getTiming().duration / 2;
    const { a, b } = new DOMMatrix(getComputedStyle(all(selector)[0]).transform);
    return (Math.atan2(b, a) * 180) / Math.PI;
  },

  picturesLacking: () =>
    all(".card .icon")
      .map((icon) => icon.dataset.picture)
      .filter((name) => name === "unknown" || !hasPicture(name)),

  /** Each thing's name and details, by its key. */
  readEverything() {
    const read = (key) => {
      table.open(key);
      return [key, [table.nameOf(key), all(".details-body")[0].textContent]];
    };
    return Object.fromEntries(keys(all("[data-thing]")).map(read));
  },

  /** In pixels on the screen. */
  smallestText() {
    const hasText = (part) => [...part.childNodes].some((node) => node.data?.trim());
    const size = (part) => {
      const { a, b } = part.getScreenCTM?.() ?? { a: 1, b: 0 };
      return parseFloat(getComputedStyle(part).fontSize) * Math.hypot(a, b);
    };
    return Math.min(...shown(":not(title)").filter(hasText).map(size));
  },

  /** A tap on a piece goes to its space. */
  targetsUnder: (size) =>
    keys(
      shown("[data-thing]:not(.piece)").filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return Math.min(width, height) < size;
      }),
    ),

  outOfSight: () =>
    keys(
      shown("[data-thing]:not(.piece)").filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
    ),

  unreachableByArrows: (part) =>
    shown(`${part} [data-group]`).flatMap((group) => {
      const reached = new Set(group.querySelectorAll("[data-thing][tabindex='0']"));
      for (const control of reached) {
        for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
          control.focus();
          control.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          reached.add(document.activeElement);
        }
      }
      return keys([...group.querySelectorAll("[data-thing]")].filter((one) => !reached.has(one)));
    }),
});
