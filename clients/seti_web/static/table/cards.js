// Cards: their faces and backs, the row with the deck, and the hand.

import { _, ngettext } from "../common/language.js";
import { box, chip, clipped, control, described, group, paragraph, span } from "./controls.js";
import {
  conditionIcons,
  reward,
  rewardInFull,
  scoringIcons,
  sign,
  triggerIcon,
} from "./effects.js";
import { amount, bodyIcon, icon, pictured, resourceIcon, signalIcon, times } from "./icons.js";
import { amountName, lastWord, SECTOR_COLOURS } from "./names.js";
import { entry } from "./scene.js";
import * as things from "./things.js";

/** @import { CardInfo, CardKind, Species } from "seti" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Partial<Record<CardKind, string>>} */
const KIND_ICONS = {
  CARD_KIND_CONDITIONAL_MISSION: "mission",
  CARD_KIND_TRIGGERED_MISSION: "mission",
  CARD_KIND_DELIVERY_MISSION: "mission",
  CARD_KIND_END_GAME: "endGame",
  CARD_KIND_MESSAGE: "message",
  CARD_KIND_EXERTIAN: "danger",
};

/** @param {CardInfo} card */
export const cardIcon = (card) => icon(KIND_ICONS[card.kind] ?? "card");

/**
 * A card face up.
 * @param {Scene} scene
 * @param {number} number
 * @returns {HTMLElement}
 */
export function cardControl(scene, number) {
  const card = scene.card(number);

  return control(scene, things.card(number), { class: classOf(card) }, face(card));
}

/** @type {(scene: Scene, cards: number[]) => HTMLElement[]} */
export const cardChips = (scene, cards) =>
  cards.map((card) => chip(scene, things.card(card), cardIcon(scene.card(card))));

/** @param {Scene} scene */
export function drawRow(scene) {
  const { row, deckSize, solo } = scene.table;
  const places = row.map((card) => cardControl(scene, card));
  // The rival takes from the left or the right, so in a solo game a gap keeps its place.
  for (const gap of solo?.rowGaps ?? []) places.splice(gap, 0, span(""));
  const look = { class: "card back", says: [cardCount(deckSize)] };
  return group(
    _("Card row"),
    "card-row",
    places,
    control(
      scene,
      things.deck(),
      look,
      icon("star"),
      span("", _("Deck")),
      span("number", deckSize),
    ),
  );
}

/**
 * A seat's hand: the cards that the viewer knows, and the backs of the others.
 * @param {Scene} scene
 * @param {number} seat
 */
export function drawHand(scene, seat) {
  const { known, hidden } = handOf(scene, seat);
  const back = (/** @type {Species | undefined} */ species) =>
    box(
      `card back ${species ? "alien" : ""}`,
      pictured(backName(scene, species), icon(species ? "alienCard" : "star")),
    );
  return group(
    _("Hand"),
    "hand",
    known.map((card) => cardControl(scene, card)),
    hidden.map(back),
    !known.length && !hidden.length && span("faint", _("No cards in hand")),
  );
}

/**
 * The cards of a hand that the viewer knows, and for each other one the species on its back.
 * @param {Scene} scene
 * @param {number} seat
 */
export function handOf(scene, seat) {
  const player = scene.player(seat);
  const known = scene.secrets(seat)?.hand ?? player.knownCards;
  const backs = [...player.alienBacks];
  for (const card of known) {
    const index = backs.indexOf(scene.card(card).species);
    if (index >= 0) backs.splice(index, 1);
  }
  const hidden = Array.from(
    { length: player.handSize - known.length },
    (_card, index) => backs[index],
  );
  return { known, hidden };
}

/** @type {(scene: Scene, species: Species | undefined) => string} */
export const backName = (scene, species) =>
  species
    ? _("A card of the {species}", {
        species: entry(scene.catalog.species, "species", species).name,
      })
    : _("A hidden card");

export const cardCount = (/** @type {number} */ count) =>
  ngettext("{count} card", "{count} cards", count);

/** @param {CardInfo} card */
const incomeName = (card) => amountName({ resource: card.income, count: 1 });

/** @param {CardInfo} card */
const classOf = ({ sector, species }) =>
  `card tint-${lastWord(sector)} ${species === "SPECIES_UNSPECIFIED" ? "" : "alien"}`;

/** @param {CardInfo} card */
function face(card) {
  const printed = card.kind !== "CARD_KIND_EXERTIAN";
  return [
    span(
      "card-title",
      card.cost && span("card-cost", amount(card.cost)),
      span("card-name", card.name),
    ),
    span(
      "card-top",
      printed ? span("card-corner", reward(card.corner)) : times(card.danger, icon("danger")),
      printed && pictured(SECTOR_COLOURS[card.sector] ?? "", signalIcon(card.sector)),
    ),
    span(
      "card-effects",
      card.play?.effects.length ? pictured("", reward(card.play)) : undefined,
      lastingPart(card),
    ),
    span("card-text", span("", card.text)),
    span(
      "card-foot",
      clipped(card.id),
      printed &&
        pictured(
          _("Income: {income}", { income: incomeName(card) }),
          icon("tuck"),
          resourceIcon(card.income),
        ),
    ),
  ];
}

/**
 * What a card does after it has been played.
 * @param {CardInfo} card
 */
function lastingPart(card) {
  if (card.kind === "CARD_KIND_INSTANT") return undefined;
  const spaces = card.spaces.map((space) => span("icons", triggerIcon(space.when)));
  const goal =
    card.destination === "BODY_UNSPECIFIED"
      ? conditionIcons(card.goal)
      : bodyIcon(card.destination);
  const parts = card.score
    ? scoringIcons(card.score)
    : [spaces, goal && [goal, sign(":")], reward(card.reward)];
  return span(`card-goal for-${KIND_ICONS[card.kind]}`, pictured("", parts));
}

/**
 * How near the card's goal is, if the viewer can tell.
 * @param {Scene} scene
 * @param {number} card
 */
export function progressOf(scene, card) {
  const all = scene.facts.seats.flatMap((seat) => [...seat.missions, ...seat.secretGoals]);
  return all.find((progress) => progress.card === card);
}

/** @type {(scene: Scene, card: number, space: number) => boolean} */
export const isCovered = (scene, card, space) =>
  scene.table.players.some(
    ({ missions, completedMissions }) =>
      completedMissions.includes(card) ||
      missions.some((mission) => mission.card === card && mission.covered.includes(space)),
  );

/** @type {(scene: Scene, card: number, space: number) => HTMLElement} */
function spaceDetails(scene, card, space) {
  const info = scene.card(card).spaces[space - 1];
  const covered = isCovered(scene, card, space);
  return described([
    info?.trigger ?? "",
    rewardInFull(info?.reward),
    covered && span("done", icon("covered"), _("Covered")),
  ]);
}

/** @type {Record<string, Kind>} */
export const CARD_KINDS = {
  card: {
    name: (scene, card) => scene.card(card).name,
    choice: cardControl,
    lasts: true,
    related: (scene, card) =>
      scene.card(card).spaces.map((_space, index) => things.missionSpace(card, index + 1)),
    details(scene, number) {
      const card = scene.card(number);
      const progress = progressOf(scene, number);
      const printed = card.kind !== "CARD_KIND_EXERTIAN";
      const message = scene.table.players
        .flatMap((player) => player.messages)
        .find((sent) => sent.card === number);
      return [
        box(`${classOf(card)} whole`, face(card)),
        card.spaces.map((_space, index) => spaceDetails(scene, number, index + 1)),
        described(
          [_("Progress"), progress && `${progress.have} / ${progress.need}`],
          [
            _("Arrives at"),
            message && amountName({ resource: "RESOURCE_POINT", count: message.arrivesAt }),
          ],
          [_("Corner"), rewardInFull(card.corner)],
          [_("Signal"), printed && [signalIcon(card.sector), SECTOR_COLOURS[card.sector]]],
          [_("Income"), printed && [resourceIcon(card.income), incomeName(card)]],
        ),
      ];
    },
  },
  missionSpace: {
    name: (scene, card, space) =>
      _("{card}, space {space}", { card: scene.card(card).name, space }),
    details: spaceDetails,
    lasts: true,
  },
  deck: {
    name: () => _("Deck"),
    details: (scene) => [
      paragraph(cardCount(scene.table.deckSize)),
      described(
        [_("Price of a card"), scene.figures.cardPrice && amount(scene.figures.cardPrice)],
        [_("End-of-round stacks"), scene.table.roundStackSizes.join(" · ")],
        [_("Discarded"), cardChips(scene, scene.table.discards.toReversed())],
      ),
    ],
  },
};
