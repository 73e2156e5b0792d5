// The seats: a tile for each along the top, and a seat's whole board.

import { _ } from "../common/language.js";
import {
  backName,
  cardChips,
  cardControl,
  cardCount,
  cardIcon,
  handOf,
  isCovered,
  progressOf,
} from "./cards.js";
import { drawComputer } from "./computer.js";
import { box, chip, clipped, control, described, group, paragraph, span } from "./controls.js";
import { rewardInFull, triggerIcon } from "./effects.js";
import { amount, amounts, icon, pictured, resourceIcon, seatMarker, times } from "./icons.js";
import { amountName } from "./names.js";
import { rivalDetails } from "./solo.js";
import { ownedTech } from "./techs.js";
import * as things from "./things.js";

/** @import { Amount } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

const RIVAL_KEEPS = ["RESOURCE_PUBLICITY", "RESOURCE_DATA", "RESOURCE_EXOFOSSIL"];

/** @type {(scene: Scene, seat: number) => HTMLElement} */
export function drawSeat(scene, seat) {
  const { score } = scene.player(seat);
  const held = holdings(scene, seat);
  const acting = scene.table.prompt?.seat === seat;
  const look = {
    class: `seat seat-${seat} ${acting ? "acting" : ""}`,
  };
  return control(
    scene,
    things.seat(seat),
    look,
    span(
      "seat-name",
      seatMarker(seat),
      clipped(scene.names[seat] ?? ""),
      seat === scene.table.startingSeat && pictured(_("Starts this round"), icon("first")),
    ),
    span("seat-score", pictured(amountName({ resource: "RESOURCE_POINT", count: score }), score)),
    span("seat-holdings", held.map(amount), danger(scene, seat)),
    span(
      "seat-projection",
      !scene.table.over &&
        pictured(
          _("Projected score: {score}", { score: projection(scene, seat) }),
          `→${projection(scene, seat)}`,
        ),
    ),
    span("seat-status", clipped(status(scene, seat))),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Amount[]}
 */
function holdings(scene, seat) {
  const { credits, energy, publicity, data, handSize, exofossils } = scene.player(seat);
  /** @type {Amount[]} */
  const held = [
    { resource: "RESOURCE_CREDIT", count: credits },
    { resource: "RESOURCE_ENERGY", count: energy },
    { resource: "RESOURCE_PUBLICITY", count: publicity },
    { resource: "RESOURCE_DATA", count: data },
    { resource: "RESOURCE_CARD", count: handSize },
  ];
  if (exofossils) held.push({ resource: "RESOURCE_EXOFOSSIL", count: exofossils });
  return scene.isRival(seat) ? held.filter(({ resource }) => RIVAL_KEEPS.includes(resource)) : held;
}

/** @type {(scene: Scene, seat: number) => string} */
function status(scene, seat) {
  const { prompt, turn, over } = scene.table;
  const moves = !over && turn?.seat === seat && turn.movePoints;
  const parts = [
    seat === scene.view.seat && _("You"),
    scene.notes[seat],
    prompt?.seat === seat ? _("To act") : !over && scene.player(seat).passed && _("Passed"),
    moves && amountName({ resource: "RESOURCE_MOVE", count: moves }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(scene: Scene, seat: number) => HTMLElement | false} */
function danger(scene, seat) {
  const count = scene.seatFacts(seat).danger;
  return count > 0 && pictured(_("Danger {count}", { count }), count, icon("danger"));
}

/** The total if the game ended now, marked where hidden cards could change it. */
function projection(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { projectedScore, projectionIsExact } = scene.seatFacts(seat);
  return `${projectedScore}${projectionIsExact ? "" : "?"}`;
}

/**
 * A seat's computer, techs and income.
 * @type {(scene: Scene, seat: number) => HTMLElement}
 */
export function drawBoard(scene, seat) {
  return group(
    _("Board of {player}", { player: scene.seatName(seat) }),
    "board",
    box(
      "board-line",
      seatMarker(seat),
      clipped(_("Income")),
      amounts(scene.seatFacts(seat).income),
    ),
    box("", box("board-line", _("Computer")), drawComputer(scene, seat)),
    box("owned-techs", ownedTechs(scene, seat)),
  );
}

/** @type {(scene: Scene, seat: number) => HTMLElement[]} */
function ownedTechs(scene, seat) {
  const { techs, techSlots } = scene.player(seat);
  const loose = techs.filter((tech) => !techSlots.some((slot) => slot.tech === tech));
  return loose.toSorted().map((tech) => ownedTech(scene, seat, tech));
}

/**
 * The cards that lie in front of a seat.
 * @type {(scene: Scene, seat: number) => HTMLElement}
 */
export function drawPlayed(scene, seat) {
  const lines = playedCards(scene, seat);
  return group(
    _("Played cards"),
    "played",
    lines.length ? lines : span("faint", _("Missions and end-game cards lie here.")),
  );
}

/** @type {(scene: Scene, seat: number) => HTMLElement[]} */
function playedCards(scene, seat) {
  const player = scene.player(seat);
  const { turn, inPlay } = scene.table;
  const active =
    turn?.seat === seat ? new Set([...inPlay, ...turn.effects.map(({ card }) => card)]) : [];
  const exertians = player.exertiansHeld + player.exertiansPlayed > 0;
  return [
    ...[...active].map((card) => playedLine(scene, card, icon("lasting"))),
    ...player.missions.map(({ card }) => playedLine(scene, card, missionState(scene, card))),
    ...player.messages
      .filter(({ card }) => card)
      .map(({ card, arrivesAt }) => playedLine(scene, card, span("points", arrivesAt))),
    ...player.endGameCards.map((card) => playedLine(scene, card, undefined)),
    ...(exertians
      ? [box("played-line", chip(scene, things.exertianCards(seat), icon("danger")))]
      : []),
  ];
}

/** @type {(scene: Scene, card: number, state: Child) => HTMLElement} */
function playedLine(scene, card, state) {
  const line = box(
    "played-line",
    chip(scene, things.card(card), cardIcon(scene.card(card))),
    state,
  );
  line.dataset.key = String(card);
  return line;
}

/** @type {(scene: Scene, card: number) => Child} */
function missionState(scene, card) {
  const { spaces } = scene.card(card);
  const progress = progressOf(scene, card);
  if (!spaces.length)
    return progress && span("mission-progress", `${progress.have}/${progress.need}`);
  return spaces.map(({ when, trigger }, index) => {
    const covered = isCovered(scene, card, index + 1);
    const look = {
      class: `mission-space ${covered ? "covered" : ""}`,
      says: [covered ? _("Covered") : trigger],
    };
    return control(
      scene,
      things.missionSpace(card, index + 1),
      look,
      covered ? icon("covered") : triggerIcon(when),
    );
  });
}

/** @type {(scene: Scene, seat: number) => Child} */
function handSummary(scene, seat) {
  const { known, hidden } = handOf(scene, seat);
  const backs = [...Map.groupBy(hidden, (species) => species)];
  return [
    cardChips(scene, known),
    backs.map(([species, { length }]) =>
      span(
        "icons spaced",
        times(length, icon(species ? "alienCard" : "card")),
        backName(scene, species),
      ),
    ),
  ];
}

/** @type {Record<string, Kind>} */
export const SEAT_KINDS = {
  seat: {
    name: (scene, seat) => scene.seatName(seat),
    details(scene, seat) {
      if (scene.isRival(seat)) return rivalDetails(scene);
      const player = scene.player(seat);
      const facts = scene.seatFacts(seat);
      const tile = player.messages.find(({ card }) => !card);
      const named = (/** @type {Amount} */ held) =>
        span("icons spaced", resourceIcon(held.resource), amountName(held));
      return [
        drawComputer(scene, seat),
        box("played", playedCards(scene, seat)),
        described(
          [_("Score"), player.score],
          [_("Projected score"), !scene.table.over && projection(scene, seat)],
          [_("Resources"), holdings(scene, seat).map(named)],
          [_("Danger"), facts.danger > 0 && facts.danger],
          [
            _("Message tile"),
            tile && amountName({ resource: "RESOURCE_POINT", count: tile.arrivesAt }),
          ],
          [_("Techs"), player.techs.map((tech) => chip(scene, things.ownedTech(seat, tech)))],
          [_("Income"), amounts(facts.income)],
          [_("Base income"), rewardInFull(scene.catalog.baseIncome)],
          [
            _("Tucked cards"),
            player.tucked.map((card) =>
              chip(
                scene,
                things.card(card),
                amount({ resource: scene.card(card).income, count: 1 }),
              ),
            ),
          ],
          [_("Completed missions"), cardChips(scene, player.completedMissions)],
          [_("Hand"), handSummary(scene, seat)],
        ),
        seat === scene.table.startingSeat && paragraph(icon("first"), " ", _("Starts this round")),
      ];
    },
  },
  exertianCards: {
    lasts: true,
    name: () => _("Exertian cards"),
    details(scene, seat) {
      const { exertiansHeld, exertiansPlayed, exertiansRevealed } = scene.player(seat);
      const secrets = scene.secrets(seat);
      const shown = (/** @type {number[]} */ cards, /** @type {number} */ count) =>
        cards.length ? cards.map((card) => cardControl(scene, card)) : cardCount(count);
      return described(
        [_("Played"), shown(secrets?.exertiansPlayed ?? exertiansRevealed, exertiansPlayed)],
        [_("Not played"), shown(secrets?.exertiansHeld ?? [], exertiansHeld)],
      );
    },
  },
};
