// Which thing on the table each action is taken on.

import * as things from "../table/things.js";

/** @import { Action, MainAction, Move, Route, View } from "seti" */

/** @type {Record<string, MainAction[] | undefined>} */
const MAIN_ACTIONS_AT = {
  star: ["MAIN_ACTION_SCAN"],
  tech: ["MAIN_ACTION_RESEARCH"],
  computer: ["MAIN_ACTION_ANALYZE"],
  planet: ["MAIN_ACTION_ORBIT", "MAIN_ACTION_LAND"],
};

/**
 * The thing's key. Nothing for an action that has no thing, as passing has, or is of an unknown kind.
 * @param {Action} action
 * @param {View} view
 * @param {Action[]} legal
 */
export function targetOf(action, view, legal) {
  return cardOf(action, view, legal) ?? pieceOf(action, view) ?? placeOf(action, view.seat ?? 0);
}

/**
 * The main actions that a thing's details offer, or say why not, though they name no thing.
 * @param {string} key
 * @param {View} view
 * @returns {MainAction[]}
 */
export function mainActionsAt(key, view) {
  const { kind, args } = things.parse(key);
  if (key === earth(view)) return ["MAIN_ACTION_LAUNCH"];
  if (kind === "computer" && args[0] !== view.seat) return [];
  return MAIN_ACTIONS_AT[kind] ?? [];
}

/**
 * The probe or capsule that makes a move.
 * @param {Move | Route} move
 * @param {number} seat
 */
export function moverOf({ capsule, fromSpace }, seat) {
  return capsule ? things.capsule(capsule) : things.probe(seat, fromSpace);
}

/** @param {View} view */
function earth(view) {
  return things.space(view.spaces.indexOf("BODY_EARTH"));
}

/**
 * @param {Action} action
 * @param {View} view
 * @param {Action[]} legal
 * @returns {string | undefined}
 */
function cardOf(action, { table }, legal) {
  const { coverSpace } = action;
  if (coverSpace) return things.missionSpace(coverSpace.card, coverSpace.space);
  const card = Object.values(action)[0]?.card;
  if (card !== 0) return card && things.card(card);
  // A species' deck is offered together with its face-up card.
  const side = table?.aliens.findIndex(
    ({ faceUpCard }) => faceUpCard && legal.some(({ takeCard }) => takeCard?.card === faceUpCard),
  );
  if (!action.takeCard || side === -1) return things.deck();
  return things.alienDeck(side === 0 ? "SIDE_LEFT" : "SIDE_RIGHT");
}

/**
 * @param {Action} action
 * @param {View} view
 */
function pieceOf({ launch, move, chooseProbe, removeCraft, chooseSample, useTelescope }, view) {
  const seat = view.seat ?? 0;
  if (launch) return earth(view);
  if (move) return things.space(move.toSpace);
  if (removeCraft?.craft) return things.craft(removeCraft.craft);
  if (chooseSample) return things.sample(chooseSample.sample);
  if (useTelescope) {
    const signals = useTelescope.use === "TELESCOPE_USE_PLANET_SIGNAL";
    return things.ownedTech(seat, signals ? "TECH_TELESCOPE_PLANET" : "TECH_TELESCOPE_LAUNCH");
  }
  if (!chooseProbe) return undefined;
  const owner = view.table?.players[chooseProbe.seat];
  const capsule = owner?.capsules.find(({ space }) => space === chooseProbe.space);
  return capsule && !owner?.probes.includes(chooseProbe.space)
    ? things.capsule(capsule.id)
    : things.probe(chooseProbe.seat, chooseProbe.space);
}

/**
 * @param {Action} action
 * @param {number} seat
 */
function placeOf(action, seat) {
  const { land, placeData, placeTech, takeTech, markTrace, markGoldTile } = action;
  if (land && land.moon !== "MOON_UNSPECIFIED") return things.moon(land.moon);
  const atPlanet = land ?? action.orbit ?? action.choosePlanet;
  if (atPlanet) return things.planet(atPlanet.planet);
  const signal = action.markSignal ?? action.completeSector;
  if (signal) return signal.onTile ? things.oumuamuaTile() : things.star(signal.sector);
  if (action.chooseSector) return things.star(action.chooseSector.sector);
  if (placeData) return things.computer(seat, placeData.position, placeData.lower);
  if (placeTech) return things.computer(seat, placeTech.position);
  if (takeTech) return things.tech(takeTech.tech);
  if (action.markTask) return things.task(action.markTask.objective, action.markTask.task);
  if (markGoldTile) return things.gold(markGoldTile.side);
  if (action.takeMessageReward) return things.messageReward(action.takeMessageReward.place);
  if (!markTrace) return undefined;
  return things.trace(markTrace.side, markTrace.colour, markTrace.place, markTrace.space);
}
