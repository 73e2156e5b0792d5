// Effects, goals and triggers as icons. They are a reminder: the catalog's text says it exactly.

import { span } from "./controls.js";
import { bodyIcon, gainIcon, icon, pictured, points, resourceIcon } from "./icons.js";
import { signalIcon, techIcon, times, traceIcon } from "./icons.js";
import { amountName, lastWord } from "./names.js";

/** @import { Condition, Count, CraftKind, Effect, EffectKind, OfferEffect } from "seti" */
/** @import { Reward, Scoring, SectorColour, SignalEffect, SignalPlace, Trigger } from "seti" */
/** @import { Child } from "../common/dom.js" */

/** @param {Effect[]} list */
export function effects(list) {
  const words = list.map(({ text, gain }) => text || (gain && amountName(gain))).filter(Boolean);
  return pictured(words.join(", "), span("icons spaced", list.map(effectIcons)));
}

/** @param {Reward | undefined} reward */
export const reward = (reward) => (reward?.effects.length ? effects(reward.effects) : undefined);

/**
 * A reward's icons and then its words, for details.
 * @param {Reward | undefined} reward
 */
export function rewardInFull(reward) {
  if (!reward?.effects.length) return undefined;
  return [
    pictured("", span("icons spaced", reward.effects.map(effectIcons))),
    span("", reward.text),
  ];
}

/** A sign between icons. */
export const sign = (/** @type {string} */ text) => span("sign", text);

/** @param {OfferEffect} offer */
export function offerIcons({ cost, effects, repeatable }) {
  const price = cost && [sign("−"), gainIcon(cost), sign(":")];
  return [price, effects.map(effectIcons), repeatable && icon("repeat")];
}

/** @type {Partial<Record<EffectKind, string[]>>} The kinds whose icons never vary. */
const PLAIN_EFFECTS = {
  EFFECT_KIND_LAUNCH: ["probe"],
  EFFECT_KIND_SCAN: ["scan"],
  EFFECT_KIND_TUCK: ["tuck"],
  EFFECT_KIND_ALIEN_CARD: ["alienCard"],
  EFFECT_KIND_ROW_FOR_CORNERS: ["row", "corner"],
  EFFECT_KIND_TAKE_ROW: ["row", "hand"],
  EFFECT_KIND_RETURN_TO_HAND: ["hand"],
  EFFECT_KIND_COLLECT_SAMPLE: ["sample"],
  EFFECT_KIND_STUDY_SAMPLES: ["sample"],
  EFFECT_KIND_DRAW_AND_CHOOSE: ["card", "corner", "tuck"],
  EFFECT_KIND_NEXT_ANOMALY: ["anomaly"],
  EFFECT_KIND_SEND_MESSAGE: ["message"],
  EFFECT_KIND_ROTATE: ["rotate"],
  EFFECT_KIND_DISCARD: ["discard"],
  EFFECT_KIND_KEEP_CARD: ["anyCard"],
  EFFECT_KIND_INCOME: ["tuck"],
  EFFECT_KIND_PLACE_TECH: ["computerTech"],
};

/** @type {(effect: Effect) => HTMLElement} */
const effectIcons = (effect) =>
  span("icons", PLAIN_EFFECTS[effect.kind]?.map(icon) ?? varied(effect));

/**
 * @param {Effect} effect
 * @returns {Child}
 */
function varied(effect) {
  const { gain, gaining, land, research, signal, trace, conditional, forEach, offer } = effect;
  const { payment, removeCraft, showCards, lasting, asteroids } = effect;
  if (gaining?.sampleRewards) return times(gaining.sampleRewards, icon("sample"));
  if (gain) return [gainIcon(gain), gaining?.withCorner && icon("corner")];
  if (land) return [land.orOrbit && [icon("orbiter"), sign("/")], icon("lander")];
  if (research)
    return research.kinds.length ? either(research.kinds.map(techIcon)) : icon("anyTech");
  if (signal) return signalIcons(signal);
  if (trace) return traceIcon(trace.colour);
  if (conditional) {
    return [conditionIcons(conditional.condition), sign(":"), conditional.effects.map(effectIcons)];
  }
  if (forEach) return [gainIcon(forEach.gain), sign("×"), countIcons(forEach.count)];
  if (offer) return offerIcons(offer);
  if (payment) return [sign("−"), gainIcon(payment)];
  if (removeCraft) return [sign("−"), craftIcons(removeCraft)];
  if (showCards) return [gainIcon(showCards.gain), sign("×"), icon("hand")];
  if (asteroids) return [gainIcon(asteroids.on), sign("×"), icon("asteroids")];
  if (lasting) {
    const where = lasting.body !== "BODY_UNSPECIFIED" && bodyIcon(lasting.body);
    const free = lasting.kind === "LASTING_KIND_FREE_ASTEROIDS" && icon("asteroids");
    return [icon("lasting"), where, free, lasting.gains.map(gainIcon)];
  }
  return icon("unknown");
}

/** @param {Child[]} choices */
export const either = (choices) => choices.map((choice, index) => [index > 0 && sign("/"), choice]);

/** @type {Partial<Record<SignalPlace, string>>} */
const SIGNAL_PLACES = {
  SIGNAL_PLACE_ROW_CARD: "row",
  SIGNAL_PLACE_HAND_CARD: "hand",
  SIGNAL_PLACE_DECK_CARD: "card",
  SIGNAL_PLACE_PROBE: "probe",
  SIGNAL_PLACE_AROUND_PROBE: "probe",
  SIGNAL_PLACE_ANY_PROBES: "probe",
  SIGNAL_PLACE_NEXT_ANOMALY: "anomaly",
  SIGNAL_PLACE_NEXT_TO_EARTH: "earth",
  SIGNAL_PLACE_STAR: "star",
};

/** @param {SignalEffect} signal */
function signalIcons({ place, count, colour, planet }) {
  const where = place === "SIGNAL_PLACE_PLANET" ? lastWord(planet) : SIGNAL_PLACES[place];
  return times(count, signalIcon(colour), where && span("where", icon(where)));
}

/** @param {SectorColour} colour */
const sectorIcon = (colour) => colour !== "SECTOR_COLOUR_UNSPECIFIED" && signalIcon(colour);

/** @param {CraftKind} kind */
const craftIcons = (kind) =>
  kind === "CRAFT_KIND_UNSPECIFIED" ? [icon("orbiter"), icon("lander")] : icon(lastWord(kind));

/** @type {[RegExp, (count: Count) => Child][]} The first that fits a count's kind draws it. */
const COUNTS = [
  [/_SETS$/, ({ parts }) => parts.map(countIcons)],
  [/_PAIRS$/, ({ parts }) => times(2, either(parts.map(countIcons)))],
  [/_LARGEST$/, ({ parts }) => either(parts.map(countIcons))],
  [/CRAFT|LANDED/, ({ craft, bodies }) => [craftIcons(craft), few(bodies).map(bodyIcon)]],
  [/WINS/, ({ sectorColour }) => [icon("win"), sectorIcon(sectorColour)]],
  [/SIGNAL|FILLED/, ({ sectorColour }) => signalIcon(sectorColour)],
  [/TRACE/, ({ traceColour }) => traceIcon(traceColour)],
  [/TECH/, ({ techKind }) => techIcon(techKind)],
  [/RESOURCE/, ({ resource }) => resourceIcon(resource)],
  [
    /TUCKED/,
    ({ resource }) => [
      icon("tuck"),
      !resource.endsWith("_UNSPECIFIED") && span("where", resourceIcon(resource)),
    ],
  ],
  [/PROBES|DISTANCE/, ({ bodies }) => [icon("probe"), few(bodies).map(bodyIcon)]],
  [/EARTH/, () => icon("earth")],
  [/MISSIONS/, () => icon("mission")],
  [/END_GAME/, () => icon("endGame")],
  [/HAND/, () => times(0, icon("hand"))],
  [/GOLD/, () => icon("gold")],
  [/ANOMALY/, () => icon("anomaly")],
];

/**
 * A long list of bodies is left to the text.
 * @template Item
 * @param {Item[]} list
 */
const few = (list) => (list.length <= 2 ? list : []);

/**
 * @param {Count | undefined} count
 * @returns {Child}
 */
export function countIcons(count) {
  return count && span("icons", COUNTS.find(([kind]) => kind.test(count.kind))?.[1](count));
}

/** @param {Condition | undefined} condition */
export const conditionIcons = (condition) =>
  condition && times(condition.atLeast, countIcons(condition.count));

/** @param {Scoring} scoring */
export function scoringIcons({ points: count, forEach, condition }) {
  if (forEach) return [points(count), sign("×"), countIcons(forEach)];
  return [conditionIcons(condition), sign(":"), points(count)];
}

/**
 * One icon for what a mission's space waits for.
 * @param {Trigger | undefined} trigger
 */
export function triggerIcon(trigger) {
  switch (trigger?.kind) {
    case "TRIGGER_KIND_VISIT":
      return few(trigger.bodies).map(bodyIcon)[0] ?? icon("move");
    case "TRIGGER_KIND_LAUNCH":
      return icon("probe");
    case "TRIGGER_KIND_CRAFT":
      return icon(trigger.craft === "CRAFT_KIND_LANDER" ? "lander" : "orbiter");
    case "TRIGGER_KIND_SCAN":
      return icon("scan");
    case "TRIGGER_KIND_SIGNAL":
      return signalIcon(trigger.sectorColour);
    case "TRIGGER_KIND_RESEARCH":
      return techIcon(trigger.techKind);
    case "TRIGGER_KIND_TRACE":
      return traceIcon(trigger.traceColour);
    case "TRIGGER_KIND_WIN":
      return [icon("win"), sectorIcon(trigger.sectorColour)];
    case "TRIGGER_KIND_MISSION":
      return icon("mission");
    case "TRIGGER_KIND_PAYMENT":
      return times(trigger.credits, icon("credit"));
    default:
      return icon("corner");
  }
}
