// What each species has besides its spaces: samples, anomalies, a tile, messages or milestones.

import { _, ngettext } from "../common/language.js";
import { box, control, described, paragraph, span } from "./controls.js";
import { reward, rewardInFull } from "./effects.js";
import { bodyIcon, gainIcon, icon, markers, pictured, points, traceIcon } from "./icons.js";
import { amountName, bodyName, TRACE_COLOURS } from "./names.js";
import { entry } from "./scene.js";
import { tileSlots } from "./stars.js";
import * as things from "./things.js";

/** @import { Body, Reward, Sample, Species, TraceColour } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Partial<Record<Species, (scene: Scene) => Child>>} */
const PIECES = {
  SPECIES_MASCAMITES(scene) {
    const { samplesAtJupiter = 0, samplesAtSaturn = 0 } = scene.table.mascamites ?? {};
    return [
      samplesAt(scene, "BODY_JUPITER", samplesAtJupiter),
      samplesAt(scene, "BODY_SATURN", samplesAtSaturn),
    ];
  },
  SPECIES_ANOMALIES: (scene) =>
    scene.facts.anomalies.map(({ colour, leader, rotations }) => {
      const token = entry(scene.table.anomalies, "colour", colour);
      const look = {
        class: "chip",
        says: [token.reward && amountName(token.reward), rotationsLeft(rotations)],
      };
      const leading = leader !== undefined && markers(scene, [leader]);
      return control(
        scene,
        things.anomaly(colour),
        look,
        traceIcon(colour),
        gainIcon(token.reward),
        leading,
      );
    }),
  SPECIES_OUMUAMUA: (scene) =>
    control(scene, things.oumuamuaTile(), { class: "chip" }, icon("anySignal"), tileSlots(scene)),
  SPECIES_CENTAURIANS: (scene) =>
    scene.catalog.messageRewards.map((gives, index) => {
      const taken = scene.table.takenMessageRewards.includes(index + 1);
      const look = { class: "chip", says: [taken ? _("Taken") : gives.text] };
      return control(
        scene,
        things.messageReward(index + 1),
        look,
        taken ? icon("covered") : reward(gives),
      );
    }),
  SPECIES_EXERTIANS: (scene) =>
    span("icons spaced faint", _("Milestones"), scene.table.exertianMilestones.map(points)),
};

/** @type {(scene: Scene, species: Species) => HTMLElement} */
export const speciesPieces = (scene, species) => box("species-pieces", PIECES[species]?.(scene));

/** @type {(scene: Scene, planet: Body, count: number) => HTMLElement} */
function samplesAt(scene, planet, count) {
  const look = { class: "chip", says: [sampleCount(count)] };
  return control(scene, things.samples(planet), look, bodyIcon(planet), count, icon("sample"));
}

const sampleCount = (/** @type {number} */ count) =>
  ngettext("{count} sample", "{count} samples", count);

/** @param {number} count */
const rotationsLeft = (count) => ngettext("in {count} rotation", "in {count} rotations", count);

/** @type {(scene: Scene, sample: Sample) => Reward | undefined} */
const sampleReward = (scene, sample) => entry(scene.catalog.samples, "sample", sample).reward;

/** @type {Record<string, Kind>} */
export const SPECIES_PIECE_KINDS = {
  samples: {
    name: (scene, planet) => _("Samples at {planet}", { planet: bodyName(scene, planet) }),
    details(scene, planet) {
      const { mascamites } = scene.table;
      const count =
        planet === "BODY_JUPITER" ? mascamites?.samplesAtJupiter : mascamites?.samplesAtSaturn;
      const sightings = [
        ...(mascamites?.sightings ?? []),
        ...(scene.view.secrets?.sightings ?? []),
      ];
      const seen = new Set(
        sightings.filter((sighting) => sighting.planet === planet).map(({ sample }) => sample),
      );
      const lines = (/** @type {Sample[]} */ samples) =>
        samples.map((sample) => box("line", rewardInFull(sampleReward(scene, sample))));
      return [
        paragraph(sampleCount(count ?? 0)),
        described(
          [_("Seen here earlier"), lines([...seen])],
          [_("All the samples"), lines(scene.catalog.samples.map(({ sample }) => sample))],
        ),
      ];
    },
  },
  sample: {
    name: (scene, sample) =>
      _("Sample: {reward}", { reward: sampleReward(scene, sample)?.text ?? "" }),
    choice: (scene, sample) =>
      control(
        scene,
        things.sample(sample),
        { class: "sample" },
        icon("sample"),
        rewardInFull(sampleReward(scene, sample)),
      ),
    details: (scene, sample) => described([_("Reward"), rewardInFull(sampleReward(scene, sample))]),
  },
  anomaly: {
    name: (_scene, /** @type {TraceColour} */ colour) =>
      _("Anomaly: {trace}", { trace: TRACE_COLOURS[colour] ?? "" }),
    details(scene, colour) {
      const { sector, reward } = entry(scene.table.anomalies, "colour", colour);
      const { leader, rotations } = entry(scene.facts.anomalies, "colour", colour);
      return described(
        [_("Place"), scene.nameOf(things.star(sector))],
        [_("Reward"), reward && [pictured("", gainIcon(reward)), amountName(reward)]],
        [_("Goes to"), leader === undefined ? _("Nobody yet") : scene.seatName(leader)],
        [_("Earth arrives"), rotationsLeft(rotations)],
      );
    },
  },
  oumuamuaTile: {
    name: () => _("'Oumuamua tile"),
    details: (scene) =>
      described(
        [_("Signals"), tileSlots(scene)],
        [_("Everyone with a signal"), rewardInFull(scene.catalog.oumuamuaReward)],
      ),
  },
  messageReward: {
    name: (_scene, place) => _("Message reward {place}", { place }),
    details: (scene, place) => [
      described([_("Reward"), rewardInFull(scene.catalog.messageRewards[place - 1])]),
      scene.table.takenMessageRewards.includes(place) &&
        paragraph(icon("covered"), " ", _("Taken")),
    ],
  },
};
