// The boards of the two species, with their spaces for life traces.

import { _ } from "../common/language.js";
import { cardChips, cardCount } from "./cards.js";
import { box, chip, control, described, group, paragraph, span } from "./controls.js";
import { reward, rewardInFull, sign } from "./effects.js";
import { amount, gainIcon, icon, markerNames, markers, traceIcon } from "./icons.js";
import { amountName, lastWord, TRACE_COLOURS } from "./names.js";
import { entry, SIDES } from "./scene.js";
import { speciesPieces } from "./species_pieces.js";
import * as things from "./things.js";

/** @import { AlienSpaceInfo, Side, SpeciesInfo, TraceColour, TracePlace } from "seti" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {[side: Side, colour: TraceColour, place: TracePlace, space: number]} Address */

/** @type {TraceColour[]} */
const COLOURS = ["TRACE_COLOUR_PINK", "TRACE_COLOUR_YELLOW", "TRACE_COLOUR_BLUE"];

/** @type {Record<string, string>} */
const EMBLEMS = {
  mascamites: "sample",
  anomalies: "anomaly",
  oumuamua: "oumuamua",
  centaurians: "message",
  exertians: "danger",
};

/** @param {Scene} scene */
export function drawSpecies(scene) {
  return group(
    _("Species"),
    "species-boards",
    SIDES.map((side) => drawBoard(scene, side)),
  );
}

/** @type {(scene: Scene, side: Side) => SpeciesInfo | undefined} */
const speciesInfo = (scene, side) =>
  scene.catalog.species.find(({ species }) => species === scene.alien(side).species);

/** @type {(scene: Scene, side: Side) => HTMLElement} */
function drawBoard(scene, side) {
  const { species, faceUpCard, deckSize } = scene.alien(side);
  const info = speciesInfo(scene, side);
  const deck = { class: "chip", says: [cardCount(deckSize)] };
  const line = (/** @type {TracePlace} */ place) =>
    box(
      "trace-line",
      COLOURS.map((colour) => drawSpace(scene, side, colour, place, 0)),
    );
  return box(
    `species ${lastWord(species)}`,
    box(
      "species-title",
      chip(scene, things.species(side), icon(EMBLEMS[lastWord(species)] ?? "unknown")),
      faceUpCard > 0 && chip(scene, things.card(faceUpCard)),
      deckSize > 0 && control(scene, things.alienDeck(side), deck, icon("alienCard"), deckSize),
    ),
    info
      ? [
          speciesPieces(scene, species),
          box(
            "trace-line columns",
            COLOURS.map((colour) => drawColumn(scene, side, colour, info)),
          ),
        ]
      : box("undiscovered", icon("unknown"), _("Three traces below discover this species.")),
    line("TRACE_PLACE_DISCOVERY"),
    line("TRACE_PLACE_OVERFLOW"),
  );
}

/** @type {(scene: Scene, side: Side, colour: TraceColour, info: SpeciesInfo) => HTMLElement} */
function drawColumn(scene, side, colour, { spaces }) {
  // A sample space is drawn once it has its sample.
  const samples = scene.table.mascamites?.board.length ?? 0;
  const open = spaces.filter((space) => space.colour === colour && space.sampleSpace <= samples);
  return box(
    "trace-column",
    open
      .toReversed()
      .map(({ space }) => drawSpace(scene, side, colour, "TRACE_PLACE_BOARD", space)),
  );
}

/**
 * What is printed on a space, and who has marked it.
 * @param {Scene} scene
 * @param {Address} address
 * @returns {Partial<AlienSpaceInfo> & { seats: (number | undefined)[] }}
 */
function spaceOf(scene, ...[side, colour, place, space]) {
  const { catalog, table } = scene;
  const here = scene
    .alien(side)
    .traces.filter(
      (trace) => trace.colour === colour && trace.place === place && trace.space === space,
    );
  const seats = here.map(({ seat }) => seat);
  if (place === "TRACE_PLACE_DISCOVERY")
    return { seats, reward: catalog.discoveryRewards[SIDES.indexOf(side)] };
  if (place === "TRACE_PLACE_OVERFLOW")
    return { seats, reward: catalog.overflowReward, repeatable: true };
  const info = speciesInfo(scene, side)?.spaces.find(
    (info) => info.colour === colour && info.space === space,
  );
  const sample = info?.sampleSpace && table.mascamites?.board[info.sampleSpace - 1];
  return {
    seats,
    ...info,
    ...(sample && { reward: entry(catalog.samples, "sample", sample).reward }),
  };
}

/** @type {(scene: Scene, ...address: Address) => HTMLElement} */
function drawSpace(scene, ...address) {
  const [, colour, place] = address;
  const {
    seats,
    reward: gives,
    cost,
    repeatable,
    danger,
    sampleSpace,
  } = spaceOf(scene, ...address);
  const isOpen = repeatable || !seats.length;
  const look = {
    class: `trace-space tint-${lastWord(colour)} on-${lastWord(place)} ${isOpen ? "" : "taken"}`,
    says: [
      isOpen && gives?.text,
      isOpen && cost && _("costs {cost}", { cost: amountName(cost) }),
      repeatable && _("Holds any number of markers"),
      Boolean(danger) && _("Danger {count}", { count: danger ?? 0 }),
      markerNames(scene, seats),
    ],
  };
  return control(
    scene,
    things.trace(...address),
    look,
    place === "TRACE_PLACE_DISCOVERY" && traceIcon(colour),
    Boolean(sampleSpace) && icon("sample"),
    isOpen && [cost && span("icons", sign("−"), gainIcon(cost)), reward(gives)],
    repeatable && icon("repeat"),
    Boolean(danger) && span("danger-count", danger),
    markers(scene, seats),
  );
}

/** @type {Record<string, Kind>} */
export const SPECIES_KINDS = {
  species: {
    name: (scene, side) =>
      speciesInfo(scene, side)?.name ??
      (side === "SIDE_LEFT" ? _("Left species") : _("Right species")),
    details(scene, side) {
      const { traces, discards } = scene.alien(side);
      const marked = (/** @type {TraceColour} */ colour) =>
        traces.filter((trace) => trace.colour === colour).map(({ seat }) => seat);
      return [
        paragraph(speciesInfo(scene, side)?.text ?? _("Three traces below discover this species.")),
        COLOURS.map((colour) =>
          described([TRACE_COLOURS[colour] ?? "", markers(scene, marked(colour))]),
        ),
        described([_("Discarded"), cardChips(scene, discards)]),
      ];
    },
  },
  alienDeck: {
    name: (scene, side) =>
      _("Deck of the {species}", { species: scene.nameOf(things.species(side)) }),
    details: (scene, side) => paragraph(cardCount(scene.alien(side).deckSize)),
  },
  trace: {
    name(scene, side, /** @type {TraceColour} */ colour, place, space) {
      const values = {
        trace: TRACE_COLOURS[colour] ?? "",
        species: scene.nameOf(things.species(side)),
        space,
      };
      if (place === "TRACE_PLACE_DISCOVERY") return _("{trace}: {species}, discovery", values);
      if (place === "TRACE_PLACE_OVERFLOW") return _("{trace}: {species}, overflow", values);
      return _("{trace}: {species}, space {space}", values);
    },
    details(scene, side, colour, place, space) {
      const { seats, reward, cost, repeatable, danger } = spaceOf(
        scene,
        side,
        colour,
        place,
        space,
      );
      return [
        described(
          [_("Cost"), cost && [amount(cost), amountName(cost)]],
          [_("Reward"), rewardInFull(reward)],
          [_("Danger"), Boolean(danger) && [icon("danger"), danger]],
          [_("Marked by"), markers(scene, seats)],
        ),
        repeatable && paragraph(icon("repeat"), " ", _("Holds any number of markers")),
      ];
    },
  },
};
