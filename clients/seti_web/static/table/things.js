// The key of each thing on the table. Its parts are the fields by which an action names the thing.

/** @import { Body, Craft, GoldSide, Moon, Sample, Side, Tech, TraceColour, TracePlace } from "seti" */

/** @param {(string | number)[]} parts */
const key = (...parts) => parts.join(":");

export const seat = (/** @type {number} */ seat) => key("seat", seat);

export const card = (/** @type {number} */ card) => key("card", card);
export const deck = () => key("deck");
/** @type {(card: number, space: number) => string} */
export const missionSpace = (card, space) => key("missionSpace", card, space);

export const space = (/** @type {number} */ space) => key("space", space);
export const rotation = () => key("rotation");
/** @type {(seat: number, space: number) => string} */
export const probe = (seat, space) => key("probe", seat, space);
export const capsule = (/** @type {number} */ id) => key("capsule", id);
export const star = (/** @type {number} */ sector) => key("star", sector);

export const planet = (/** @type {Body} */ body) => key("planet", body);
export const moon = (/** @type {Moon} */ moon) => key("moon", moon);
export const craft = (/** @type {Craft} */ { seat, kind, planet, moon, bonusSpace }) =>
  key("craft", seat, kind, planet, moon, bonusSpace);

export const tech = (/** @type {Tech} */ tech) => key("tech", tech);
/** @type {(seat: number, tech: Tech) => string} */
export const ownedTech = (seat, tech) => key("ownedTech", seat, tech);
/** @type {(seat: number, position: number, lower?: boolean) => string} */
export const computer = (seat, position, lower = false) =>
  key("computer", seat, position, Number(lower));
export const gold = (/** @type {GoldSide} */ side) => key("gold", side);

export const species = (/** @type {Side} */ side) => key("species", side);
export const alienDeck = (/** @type {Side} */ side) => key("alienDeck", side);
/** @type {(side: Side, colour: TraceColour, place: TracePlace, space?: number) => string} */
export const trace = (side, colour, place, space = 0) => key("trace", side, colour, place, space);
export const sample = (/** @type {Sample} */ sample) => key("sample", sample);
export const samples = (/** @type {Body} */ planet) => key("samples", planet);
export const anomaly = (/** @type {TraceColour} */ colour) => key("anomaly", colour);
export const oumuamuaTile = () => key("oumuamuaTile");
export const messageReward = (/** @type {number} */ place) => key("messageReward", place);
export const exertianCards = (/** @type {number} */ seat) => key("exertianCards", seat);

export const progressTrack = () => key("progressTrack");
export const actionDeck = () => key("actionDeck");
export const actionCard = (/** @type {number} */ card) => key("actionCard", card);
/** @type {(objective: number, task: number) => string} */
export const task = (objective, task) => key("task", objective, task);

/**
 * The name of the function that made a key, and the key's parts.
 * @param {string} key
 */
export function parse(key) {
  const [kind = "", ...parts] = key.split(":");
  return { kind, args: parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part)) };
}
