// Each group of controls is one stop for Tab. Within it, the arrow keys go to the nearest control.

/** @typedef {HTMLElement | SVGElement} Control */

const CONTROL = "[data-thing], [role=tab]";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} root */
export function listenToKeys(root) {
  root.addEventListener("focusin", () => markTabStops(root));
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !isControl(target)) return;
    const next = destination(target, key);
    if (next) {
      next.focus();
      if (next.matches("[role=tab]")) press(next);
    } else if (target instanceof SVGElement && (key === "Enter" || key === " ")) {
      press(target);
    } else if (!(key in ARROWS)) {
      return;
    }
    // The page's own keys, such as a replay's arrows, don't apply here.
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * Gives each group its stop: the control with the focus, or else the likeliest to be wanted.
 * @param {HTMLElement} root
 */
export function markTabStops(root) {
  for (const group of root.querySelectorAll("[data-group]")) {
    const wanted = [":focus", "[aria-selected=true]", "[data-offer=asked]", "[data-offer]", "*"];
    const stop = wanted
      .map((state) => group.querySelector(`:is(${CONTROL}):is(${state})`))
      .find(Boolean);
    for (const old of group.querySelectorAll("[tabindex='0']"))
      if (old !== stop) old.setAttribute("tabindex", "-1");
    stop?.setAttribute("tabindex", "0");
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {target is Control}
 */
export function isControl(target) {
  return (target instanceof HTMLElement || target instanceof SVGElement) && target.matches(CONTROL);
}

/** @param {Element | null} group */
export const controlsOf = (group) =>
  [...(group?.querySelectorAll(CONTROL) ?? [])].filter(isControl);

/** @param {Control} control */
const press = (control) => control.dispatchEvent(new MouseEvent("click", { bubbles: true }));

/**
 * Page Down and Page Up go through the offered controls in order, or through all if none is.
 * @param {Control} from
 * @param {string} key
 */
function destination(from, key) {
  const controls = controlsOf(from.closest("[data-group]"));
  const arrow = ARROWS[key];
  if (arrow) return nearest(from, controls, arrow);
  if (key === "Home") return controls[0];
  if (key === "End") return controls.at(-1);
  if (key !== "PageDown" && key !== "PageUp") return undefined;
  if (key === "PageUp") controls.reverse();
  const index = controls.indexOf(from);
  const others = [...controls.slice(index + 1), ...controls.slice(0, index)];
  return others.find((control) => control.matches("[data-offer]")) ?? others[0];
}

/**
 * @param {Control} from
 * @param {Control[]} controls
 * @param {[number, number]} direction
 */
function nearest(from, controls, [dx, dy]) {
  const start = centre(from);
  const ahead = controls.flatMap((control) => {
    const { x, y } = centre(control);
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const across = Math.abs((x - start.x) * dy + (y - start.y) * dx);
    return along > 3 ? [{ control, distance: along + 2 * across }] : [];
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.control;
}

/** @param {Control} control */
function centre(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
