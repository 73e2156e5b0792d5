// The names of what the catalog does not name.

import { _, ngettext, pgettext } from "../common/language.js";
import { entry } from "./scene.js";

/** @import { Amount, Body, Resource, SectorColour, Tech, TechKind, TraceColour } from "seti" */
/** @import { Scene } from "./scene.js" */

/** @type {Partial<Record<Resource, (count: number) => string>>} */
const AMOUNTS = {
  RESOURCE_CREDIT: (count) => ngettext("{count} credit", "{count} credits", count),
  RESOURCE_ENERGY: (count) => ngettext("{count} energy", "{count} energy", count),
  RESOURCE_PUBLICITY: (count) => ngettext("{count} publicity", "{count} publicity", count),
  RESOURCE_DATA: (count) => ngettext("{count} data", "{count} data", count),
  RESOURCE_POINT: (count) => ngettext("{count} point", "{count} points", count),
  RESOURCE_MOVE: (count) => ngettext("{count} move", "{count} moves", count),
  RESOURCE_EXOFOSSIL: (count) => ngettext("{count} exofossil", "{count} exofossils", count),
  RESOURCE_PROGRESS: (count) => ngettext("{count} progress", "{count} progress", count),
  RESOURCE_CARD: (count) => ngettext("{count} card", "{count} cards", count),
  RESOURCE_ANY_CARD: (count) =>
    ngettext("{count} card of choice", "{count} cards of choice", count),
};

/** @param {Amount} amount */
export const amountName = ({ resource, count }) => AMOUNTS[resource]?.(count) ?? String(count);

/** @type {Partial<Record<Body, string>>} */
const BODIES = {
  BODY_EARTH: _("Earth"),
  BODY_COMET: _("Comet"),
  BODY_ASTEROIDS: _("Asteroids"),
  BODY_EMPTY: _("Empty space"),
};

/** @type {(scene: Scene, body: Body) => string} */
export const bodyName = (scene, body) =>
  BODIES[body] ?? entry(scene.catalog.planets, "planet", body).name;

/** A space as RING.SECTOR, as the log and the notation write it. */
export const spaceName = (/** @type {number} */ space) => `${(space >> 3) + 1}.${space % 8}`;

/** @type {Partial<Record<SectorColour, string>>} */
export const SECTOR_COLOURS = {
  SECTOR_COLOUR_YELLOW: _("Yellow sector"),
  SECTOR_COLOUR_RED: _("Red sector"),
  SECTOR_COLOUR_BLUE: _("Blue sector"),
  SECTOR_COLOUR_BLACK: _("Black sector"),
};

/** @type {Partial<Record<TraceColour, string>>} */
export const TRACE_COLOURS = {
  TRACE_COLOUR_PINK: _("Pink trace"),
  TRACE_COLOUR_YELLOW: _("Yellow trace"),
  TRACE_COLOUR_BLUE: _("Blue trace"),
};

/** @type {Partial<Record<TechKind, string>>} */
export const TECH_KIND_NAMES = {
  TECH_KIND_PROBE: _("Probe tech"),
  TECH_KIND_TELESCOPE: _("Telescope tech"),
  TECH_KIND_COMPUTER: _("Computer tech"),
};

/** @type {Partial<Record<Tech, string>>} */
export const TECHS = {
  TECH_PROBE_LIMIT: pgettext("tech tile", "Second probe"),
  TECH_PROBE_ASTEROIDS: pgettext("tech tile", "Asteroids"),
  TECH_PROBE_LANDING: pgettext("tech tile", "Cheap landing"),
  TECH_PROBE_MOONS: pgettext("tech tile", "Moons"),
  TECH_TELESCOPE_ADJACENT: pgettext("tech tile", "Next sector"),
  TECH_TELESCOPE_PLANET: pgettext("tech tile", "Planet signal"),
  TECH_TELESCOPE_HAND: pgettext("tech tile", "Hand signal"),
  TECH_TELESCOPE_LAUNCH: pgettext("tech tile", "Launch or move"),
  TECH_COMPUTER_CREDIT: pgettext("tech tile", "Credit slot"),
  TECH_COMPUTER_ENERGY: pgettext("tech tile", "Energy slot"),
  TECH_COMPUTER_CARD: pgettext("tech tile", "Card slot"),
  TECH_COMPUTER_PUBLICITY: pgettext("tech tile", "Publicity slot"),
};

/** An enum's value as a word for classes and pictures: the last of "SECTOR_COLOUR_RED" is "red". */
export const lastWord = (/** @type {string} */ value) =>
  value.slice(value.lastIndexOf("_") + 1).toLowerCase();
