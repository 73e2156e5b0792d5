// The planets and their moons, with their rewards, orbiters and landers.

import { _ } from "../common/language.js";
import { box, chip, clipped, control, described, group, span } from "./controls.js";
import { reward, rewardInFull } from "./effects.js";
import { amount, bodyIcon, icon, markerNames, markers, seatMarker } from "./icons.js";
import { bodyName } from "./names.js";
import { entry } from "./scene.js";
import * as things from "./things.js";

/** @import { Body, Craft, CraftKind, Moon, MoonInfo, PlanetInfo } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {(scene: Scene, body: Body) => boolean} */
export const isPlanet = (scene, body) =>
  scene.catalog.planets.some(({ planet }) => planet === body);

/**
 * The keys of a planet and its moons. Other bodies have none.
 * @type {(scene: Scene, body: Body) => string[]}
 */
export function planetThings(scene, body) {
  const info = scene.catalog.planets.find(({ planet }) => planet === body);
  return info ? [things.planet(body), ...info.moons.map(({ moon }) => things.moon(moon))] : [];
}

/** @param {Scene} scene */
export function drawPlanets(scene) {
  const planets = scene.catalog.planets.filter(({ planet }) => scene.view.spaces.includes(planet));
  return group(
    _("Planets"),
    "planets",
    box(
      "planet heading",
      span(""),
      span("icons spaced", icon("orbiter"), _("Orbit")),
      span("icons spaced", icon("lander"), _("Landing")),
    ),
    planets.map((planet) => drawPlanet(scene, planet)),
    box(
      "moons",
      planets.map(({ planet, moons }) => moons.map((moon) => drawMoon(scene, planet, moon))),
    ),
  );
}

/** @type {(scene: Scene, planet: Body, kind: CraftKind, moon?: Moon) => Craft[]} */
const craftAt = (scene, planet, kind, moon = "MOON_UNSPECIFIED") =>
  scene.table.craft.filter(
    (craft) => craft.planet === planet && craft.kind === kind && craft.moon === moon,
  );

/** @param {Craft[]} craft */
const seatsOf = (craft) => craft.map(({ seat }) => seat);

/** @type {(scene: Scene, info: PlanetInfo) => HTMLElement} */
function drawPlanet(scene, info) {
  const orbiters = craftAt(scene, info.planet, "CRAFT_KIND_ORBITER");
  const landers = craftAt(scene, info.planet, "CRAFT_KIND_LANDER");
  const says = [
    orbiters.length > 0 &&
      _("orbiters: {players}", { players: markerNames(scene, seatsOf(orbiters)) }),
    landers.length > 0 &&
      _("landers: {players}", { players: markerNames(scene, seatsOf(landers)) }),
  ];
  return control(
    scene,
    things.planet(info.planet),
    { class: "planet", says },
    span("planet-title", bodyIcon(info.planet), clipped(info.name)),
    span("site", reward(info.orbit), firstSpaces(scene, [reward(info.firstOrbiter)], orbiters)),
    span("site", reward(info.landing), firstSpaces(scene, landerData(info), landers)),
  );
}

/** @param {PlanetInfo} info */
const landerData = (info) =>
  info.landerData.map((count) => amount({ resource: "RESOURCE_DATA", count }));

/**
 * The spaces for the first craft, each with its bonus until it is covered, and then the later craft.
 * @param {Scene} scene
 * @param {Child[]} bonuses
 * @param {Craft[]} craft
 */
function firstSpaces(scene, bonuses, craft) {
  const spaces = bonuses.map((bonus, index) => {
    const covering = craft.filter(({ bonusSpace }) => bonusSpace === index + 1);
    return markers(scene, seatsOf(covering)) ?? span("bonus", bonus);
  });
  const later = craft.filter(({ bonusSpace }) => !bonusSpace);
  return span("icons", spaces, markers(scene, seatsOf(later), 3));
}

/** @type {(scene: Scene, planet: Body, info: MoonInfo) => HTMLElement} */
function drawMoon(scene, planet, { moon, name, landing }) {
  const seats = seatsOf(craftAt(scene, planet, "CRAFT_KIND_LANDER", moon));
  const look = { class: "moon", says: [landing?.text, markerNames(scene, seats)] };
  return control(
    scene,
    things.moon(moon),
    look,
    bodyIcon(planet),
    clipped(name),
    markers(scene, seats) ?? reward(landing),
  );
}

/** @type {(scene: Scene, body: Body) => HTMLElement} */
export function planetDetails(scene, body) {
  const info = entry(scene.catalog.planets, "planet", body);
  const orbiters = craftAt(scene, body, "CRAFT_KIND_ORBITER");
  const landers = craftAt(scene, body, "CRAFT_KIND_LANDER");
  const first = (/** @type {Craft[]} */ craft) =>
    markers(scene, seatsOf(craft.filter(({ bonusSpace }) => bonusSpace)));
  return described(
    [_("Orbit"), rewardInFull(info.orbit)],
    [_("First orbiter"), rewardInFull(info.firstOrbiter), first(orbiters)],
    [_("Landing"), rewardInFull(info.landing)],
    [_("First lander"), landerData(info), first(landers)],
    [_("Orbiters"), markers(scene, seatsOf(orbiters))],
    [_("Landers"), markers(scene, seatsOf(landers))],
    [_("Moons"), info.moons.map((moon) => drawMoon(scene, body, moon))],
  );
}

/** @type {(scene: Scene, moon: Moon) => MoonInfo} */
const moonInfo = (scene, moon) =>
  entry(
    scene.catalog.planets.flatMap(({ moons }) => moons),
    "moon",
    moon,
  );

/** @type {Record<string, Kind>} */
export const PLANET_KINDS = {
  planet: { name: bodyName, details: planetDetails },
  moon: {
    name: (scene, moon) => moonInfo(scene, moon).name,
    details: (scene, moon) =>
      described(
        [_("Landing"), rewardInFull(moonInfo(scene, moon).landing)],
        [
          _("Landers"),
          markers(scene, seatsOf(scene.table.craft.filter((craft) => craft.moon === moon))),
        ],
      ),
  },
  craft: {
    name(scene, _seat, kind, planet, moon) {
      const place =
        moon === "MOON_UNSPECIFIED" ? bodyName(scene, planet) : moonInfo(scene, moon).name;
      return kind === "CRAFT_KIND_ORBITER"
        ? _("Orbiter at {place}", { place })
        : _("Lander on {place}", { place });
    },
    choice: (scene, seat, kind, planet, moon, bonusSpace) =>
      chip(scene, things.craft({ seat, kind, planet, moon, bonusSpace }), [
        seatMarker(seat),
        bodyIcon(planet),
      ]),
    details: (scene, _seat, _kind, planet) => planetDetails(scene, planet),
  },
};
