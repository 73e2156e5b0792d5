// The kinds of action that have a button and a heading of their own.

import { _, pgettext } from "../common/language.js";

/** @import { MainAction } from "seti" */

/** @type {{action: MainAction, kind: string, name: string}[]} */
export const MAIN_KINDS = [
  { action: "MAIN_ACTION_PLAY_CARD", kind: "playCard", name: pgettext("button", "Play a card") },
  { action: "MAIN_ACTION_LAUNCH", kind: "launch", name: pgettext("button", "Launch") },
  { action: "MAIN_ACTION_ORBIT", kind: "orbit", name: pgettext("button", "Orbit") },
  { action: "MAIN_ACTION_LAND", kind: "land", name: pgettext("button", "Land") },
  { action: "MAIN_ACTION_SCAN", kind: "scan", name: pgettext("button", "Scan") },
  { action: "MAIN_ACTION_ANALYZE", kind: "analyze", name: pgettext("button", "Analyze") },
  { action: "MAIN_ACTION_RESEARCH", kind: "research", name: pgettext("button", "Research") },
  { action: "MAIN_ACTION_PASS_ROUND", kind: "passRound", name: pgettext("button", "Pass") },
];

/** A `reminder` gains something at no cost, so it stands out until it is taken. */
export const FREE_KINDS = [
  { kind: "completeMission", name: _("Complete a mission"), reminder: true },
  { kind: "deliver", name: _("Deliver a sample"), reminder: true },
  { kind: "placeData", name: _("Place data") },
  { kind: "move", name: pgettext("button", "Move") },
  { kind: "useCorner", name: _("Use a corner") },
  { kind: "buyCard", name: _("Buy a card") },
  { kind: "exchange", name: pgettext("button", "Exchange") },
];
