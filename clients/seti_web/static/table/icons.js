// Small inline pictures: icons, amounts and the seats' markers.

import { element, svg } from "../common/dom.js";
import { _ } from "../common/language.js";
import { paths } from "./art.js";
import { span } from "./controls.js";
import { amountName, lastWord } from "./names.js";
import { seatLetter } from "./scene.js";

/** @import { Amount, Body, Resource, SectorColour, TechKind, TraceColour } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */

/** @param {string} name A picture of art.js. */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "data-picture": name, viewBox: "-10 -10 20 20", "aria-hidden": "true" },
    paths(name),
  );
}

/**
 * Icons that a screen reader reads as these words.
 * @param {string} words
 * @param {Child[]} children
 */
export function pictured(words, ...children) {
  const spoken = words ? { role: "img", "aria-label": words } : { "aria-hidden": "true" };
  return element("span", { class: "icons", ...spoken }, children);
}

/** @param {Resource} resource */
export const resourcePicture = (resource) =>
  resource === "RESOURCE_ANY_CARD" ? "anyCard" : lastWord(resource);
export const resourceIcon = (/** @type {Resource} */ resource) => icon(resourcePicture(resource));
export const bodyIcon = (/** @type {Body} */ body) => icon(lastWord(body));
export const traceIcon = (/** @type {TraceColour} */ colour) => icon(`${orAny(colour)}Trace`);
export const signalIcon = (/** @type {SectorColour} */ colour) => icon(`${orAny(colour)}Signal`);
export const techIcon = (/** @type {TechKind} */ kind) => icon(`${orAny(kind)}Tech`);

/** @param {string} value */
const orAny = (value) => (value.endsWith("_UNSPECIFIED") ? "any" : lastWord(value));

/**
 * An amount with its number, as for a price.
 * @param {Amount} amount
 */
export function amount(amount) {
  const { resource, count } = amount;
  const picture = resource === "RESOURCE_POINT" ? points(count) : [count, resourceIcon(resource)];
  return pictured(amountName(amount), picture);
}

/** @param {Amount[]} list */
export const amounts = (list) => span("icons spaced", list.map(amount));

/**
 * An amount as the game prints a gain: a single one has no number.
 * @param {Amount | undefined} gain
 */
export function gainIcon(gain) {
  if (!gain) return undefined;
  if (gain.resource === "RESOURCE_POINT") return points(gain.count);
  return times(gain.count, resourceIcon(gain.resource));
}

/** @type {(count: number, ...picture: Child[]) => HTMLElement} */
export const times = (count, ...picture) => span("icons", count !== 1 && count, picture);

/** @param {number} count */
export const points = (count) => span("points", count);

/**
 * A seat is told by its letter as well as its colour. A neutral marker has no seat.
 * @param {number | undefined} seat
 * @param {string} [name] What a screen reader says, if not the letter.
 */
export function seatMarker(seat, name) {
  const letter = seat === undefined ? "N" : seatLetter(seat);
  const label = name ?? (seat === undefined ? _("Neutral") : letter);
  const attributes = {
    class: `marker seat-${seat ?? "neutral"}`,
    role: "img",
    "aria-label": label,
  };
  return element("span", attributes, letter);
}

/**
 * Markers in their order. Where room is short, each seat has one, with a count.
 * @param {Scene} scene
 * @param {(number | undefined)[]} seats
 * @param {number} [room]
 */
export function markers(scene, seats, room = Infinity) {
  if (!seats.length) return undefined;
  const marker = (/** @type {number | undefined} */ seat) => seatMarker(seat, scene.seatName(seat));
  if (seats.length <= room) return span("markers", seats.map(marker));
  const bySeat = [...Map.groupBy(seats, (seat) => seat)];
  return span(
    "markers",
    bySeat.map(([seat, { length }]) => [marker(seat), length > 1 && element("sub", {}, length)]),
  );
}

/**
 * The same in words.
 * @param {Scene} scene
 * @param {(number | undefined)[]} seats
 */
export const markerNames = (scene, seats) => seats.map((seat) => scene.seatName(seat)).join(", ");
