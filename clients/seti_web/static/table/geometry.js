// Places on the map, which is 400 units wide. Angles are in sectors, and rise counter-clockwise.

import { svg } from "../common/dom.js";

/** @import { Attributes, Child } from "../common/dom.js" */
/** @typedef {[number, number]} Point */

export const SUN = 19;
export const RIM = 156;
export const EDGE = 200;

// The first ring is the widest, because its spaces are the shortest and the most crowded.
const FIRST_RING = 66;
const RING = (RIM - FIRST_RING) / 3;

/** @param {number} ring From 0. */
export const outerRadius = (ring) => FIRST_RING + ring * RING;
/** @param {number} ring */
export const innerRadius = (ring) => (ring ? outerRadius(ring - 1) : SUN);

/** @type {(radius: number, angle: number) => Point} */
export function polar(radius, angle) {
  const radians = (angle * Math.PI) / 4;
  return [rounded(radius * Math.cos(radians)), rounded(-radius * Math.sin(radians))];
}

/**
 * How far from the Sun a space's body lies. It leaves room for a name along the outer edge.
 * @param {number} space
 */
export const radiusOf = (space) => outerRadius(space >> 3) - (space < 8 ? 24 : 18);

/**
 * A point so far counter-clockwise and so far outwards from a space's body.
 * @param {number} space
 * @returns {Point}
 */
export function within(space, along = 0, outwards = 0) {
  const angle = (space % 8) + 0.5;
  const [x, y] = polar(radiusOf(space) + outwards, angle);
  const [dx, dy] = polar(along, angle + 2);
  return [rounded(x + dx), rounded(y + dy)];
}

/** @type {(radius: number, from: number, to: number) => string} */
export const arc = (radius, from, to) => `M${polar(radius, from)}${arcTo(radius, from, to)}`;

/** @type {(inner: number, outer: number, from: number, to: number) => string} */
export const band = (inner, outer, from, to) =>
  `${arc(outer, from, to)}L${polar(inner, to)}${arcTo(inner, to, from)}Z`;

/**
 * The outline of a space, or one that keeps a margin from its neighbours.
 * @param {number} space
 */
export function cell(space, margin = 0) {
  const [ring, sector] = [space >> 3, space % 8];
  const side = margin / (radiusOf(space) * (Math.PI / 4));
  return band(
    innerRadius(ring) + margin,
    outerRadius(ring) - margin,
    sector + side,
    sector + 1 - side,
  );
}

/** @type {(point: Point, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const at = ([x, y], attributes, ...children) =>
  svg("g", { ...attributes, transform: `translate(${x} ${y})` }, children);

/** The style of something that glides when its place changes. */
export const placed = (/** @type {Point} */ [x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

/**
 * The same for what also turns. A matrix always turns the short way round, where an angle would
 * spin back from sector 7 to sector 0.
 * @param {number} angle
 * @param {Point} [point]
 */
export function turned(angle, point = [0, 0]) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 4), Math.sin((angle * Math.PI) / 4)];
  return { transform: `matrix(${[cos, -sin, sin, cos].map((part) => part.toFixed(5))},${point})` };
}

/**
 * The style of a label that lies along its space's ring, and is never upside down.
 * @param {number} space
 * @param {Point} point
 */
export const alongRing = (space, point) =>
  turned((space % 8) + (space % 8 < 4 ? -1.5 : 2.5), point);

/** @type {(radius: number, from: number, to: number) => string} */
const arcTo = (radius, from, to) =>
  `A${radius} ${radius} 0 0 ${to > from ? 0 : 1} ${polar(radius, to)}`;

const rounded = (/** @type {number} */ number) => Math.round(number * 10) / 10;
