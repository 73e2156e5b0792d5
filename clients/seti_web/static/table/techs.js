// The twelve tech stacks, and the techs that a seat owns.

import { _, ngettext } from "../common/language.js";
import { clipped, control, described, group, paragraph, span } from "./controls.js";
import { either, offerIcons, reward, rewardInFull, sign } from "./effects.js";
import { gainIcon, icon, markers, pictured, techIcon, times } from "./icons.js";
import { lastWord, TECH_KIND_NAMES, TECHS } from "./names.js";
import { entry } from "./scene.js";
import * as things from "./things.js";

/** @import { Reward, Rules, Tech, TechInfo, TechStack } from "seti" */
/** @import { Child } from "../common/dom.js" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<number, keyof Rules>} The fields that `TechInfo.houseSwitch` names by number. */
const SWITCHES = { 2: "venusSignal", 3: "handSignalInstead" };

/**
 * A tech as it works under this game's rules.
 * @type {(scene: Scene, tech: Tech) => TechInfo}
 */
export function techInfo(scene, tech) {
  const info = entry(scene.catalog.techs, "tech", tech);
  const field = SWITCHES[info.houseSwitch];
  const switched = field && scene.table.rules?.[field];
  return switched ? { ...info, text: info.houseText, ability: info.houseAbility } : info;
}

/** @param {Scene} scene */
export function drawTechs(scene) {
  return group(
    _("Techs"),
    "techs",
    scene.table.techStacks.map((stack) => drawStack(scene, stack)),
  );
}

/** @type {(scene: Scene, stack: TechStack) => HTMLElement} */
function drawStack(scene, stack) {
  const info = techInfo(scene, stack.tech);
  const bonus = topBonus(scene, stack);
  const token = stack.taken.length ? undefined : scene.catalog.firstTechReward;
  const says = [
    info.text,
    bonus && _("bonus: {reward}", { reward: bonus.text }),
    tilesLeft(scene, stack),
  ];
  return control(
    scene,
    things.tech(stack.tech),
    { class: `tech tint-${lastWord(info.kind)} ${bonus ? "" : "gone"}`, says },
    span("tech-title", techIcon(info.kind), clipped(scene.nameOf(things.tech(stack.tech)))),
    span("tech-ability", abilityIcons(info), markers(scene, owners(scene, stack.tech))),
    span(
      "tech-bonus",
      bonus
        ? [clipped(_("Bonus")), reward(token), reward(bonus), reward(info.immediate)]
        : _("None left"),
    ),
  );
}

/**
 * A tech on a seat's board.
 * @type {(scene: Scene, seat: number, tech: Tech) => HTMLElement}
 */
export function ownedTech(scene, seat, tech) {
  const info = techInfo(scene, tech);
  const look = { class: `owned-tech tint-${lastWord(info.kind)}`, says: [info.text] };
  return control(scene, things.ownedTech(seat, tech), look, ownedTechIcon(scene, tech));
}

/** @type {(scene: Scene, tech: Tech) => Child} */
export function ownedTechIcon(scene, tech) {
  const emblem = EMBLEMS[tech];
  return emblem ? icon(emblem) : reward(techInfo(scene, tech).lower);
}

/** @type {Partial<Record<Tech, string>>} One picture for each tech that is not in the computer. */
const EMBLEMS = {
  TECH_PROBE_LIMIT: "probe",
  TECH_PROBE_ASTEROIDS: "asteroids",
  TECH_PROBE_LANDING: "lander",
  TECH_PROBE_MOONS: "moon",
  TECH_TELESCOPE_ADJACENT: "earth",
  TECH_TELESCOPE_PLANET: "anySignal",
  TECH_TELESCOPE_HAND: "hand",
  TECH_TELESCOPE_LAUNCH: "move",
};

/** @param {TechInfo} info */
function abilityIcons({ ability = {}, lower }) {
  const { probeLimit, asteroids, landingDiscount, moons, scan, computerSlot } = ability;
  return pictured(
    "",
    probeLimit && times(probeLimit, icon("probe")),
    asteroids && [icon("asteroids"), sign(":"), gainIcon(asteroids)],
    landingDiscount && [icon("lander"), sign("−"), gainIcon(landingDiscount)],
    moons && [icon("lander"), icon("moon")],
    scan && either(scan.options.map(offerIcons)),
    computerSlot && [reward(computerSlot), sign("+"), reward(lower)],
  );
}

/** @type {(scene: Scene, stack: TechStack) => Reward | undefined} */
const topBonus = (scene, { top }) =>
  scene.catalog.tileBonuses.find(({ bonus }) => bonus === top)?.reward;

/** @type {(scene: Scene, stack: TechStack) => string} */
const tilesLeft = (scene, { taken }) =>
  ngettext(
    "{count} tile left",
    "{count} tiles left",
    scene.catalog.tileBonuses.length - taken.length,
  );

/** @type {(scene: Scene, tech: Tech) => number[]} */
const owners = (scene, tech) =>
  scene.table.players.flatMap(({ techs }, seat) => (techs.includes(tech) ? [seat] : []));

/** @param {TechInfo} info */
const summary = (info) => [
  paragraph(techIcon(info.kind), " ", TECH_KIND_NAMES[info.kind]),
  paragraph(abilityIcons(info), " ", info.text),
];

/** @type {Record<string, Kind>} */
export const TECH_KINDS = {
  tech: {
    name: (scene, tech) => TECHS[/** @type {Tech} */ (tech)] ?? techInfo(scene, tech).name,
    details(scene, tech) {
      const info = techInfo(scene, tech);
      const stack = entry(scene.table.techStacks, "tech", tech);
      return [
        summary(info),
        described(
          [_("When taken"), rewardInFull(info.immediate)],
          [_("Top tile's bonus"), rewardInFull(topBonus(scene, stack))],
          [
            _("First to take one"),
            !stack.taken.length && rewardInFull(scene.catalog.firstTechReward),
          ],
          [_("Stack"), tilesLeft(scene, stack)],
          [_("Owned by"), markers(scene, owners(scene, tech))],
        ),
      ];
    },
  },
  ownedTech: {
    lasts: true,
    name: (scene, _seat, tech) => scene.nameOf(things.tech(tech)),
    details: (scene, _seat, tech) => summary(techInfo(scene, tech)),
  },
};
