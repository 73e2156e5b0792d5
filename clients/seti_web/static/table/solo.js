// The solo game: the rival's board and its last card, and the player's objectives.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { cardCount } from "./cards.js";
import { box, chip, control, described, group, paragraph, span } from "./controls.js";
import { conditionIcons, either, reward, rewardInFull, triggerIcon } from "./effects.js";
import { amount, icon, pictured, points, seatMarker, techIcon } from "./icons.js";
import { TECH_KIND_NAMES } from "./names.js";
import { entry, present, RIVAL } from "./scene.js";
import { ownedTechIcon, techInfo } from "./techs.js";
import * as things from "./things.js";

/** @import { Objective, ObjectiveInfo, TaskInfo } from "seti" */
/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

const printed = (/** @type {Scene} */ scene) => present(scene.catalog.solo);
const state = (/** @type {Scene} */ scene) => present(scene.table.solo);

/** @param {Scene} scene */
export function drawRival(scene) {
  const { lastCard, deckSize, techs } = state(scene);
  const tiles = techs.map((kind) => pictured(TECH_KIND_NAMES[kind] ?? "", techIcon(kind)));
  const deck = { class: "chip", says: [cardCount(deckSize)] };
  return group(
    _("Rival"),
    "rival",
    drawTrack(scene),
    box(
      "rival-line",
      drawComputer(scene),
      span("icons spaced", tiles),
      control(
        scene,
        things.actionDeck(),
        deck,
        icon("card"),
        _("Action deck"),
        element("b", {}, deckSize),
      ),
    ),
    lastCard > 0 &&
      control(
        scene,
        things.actionCard(lastCard),
        { class: "action-card" },
        actionCardFace(scene, lastCard),
      ),
  );
}

/** @param {Scene} scene */
const trackOf = (scene) =>
  entry(printed(scene).difficulties, "stars", scene.table.rules?.solo ?? 0).track;

/** @param {Scene} scene */
function drawTrack(scene) {
  const { progress } = state(scene);
  const track = trackOf(scene);
  const spaces = track.map((tech, index) =>
    span(
      `track-space ${index + 1 === progress ? "reached" : ""}`,
      index + 1 === progress ? seatMarker(RIVAL) : techIcon(techInfo(scene, tech).kind),
      ownedTechIcon(scene, tech),
    ),
  );
  return control(
    scene,
    things.progressTrack(),
    { class: "track", says: [`${progress} / ${track.length}`] },
    spaces,
  );
}

/** @param {Scene} scene */
function drawComputer(scene) {
  const { computerData } = scene.player(RIVAL);
  const { computer } = printed(scene);
  const spaces = computer.map(({ position, reward: gives }) =>
    span("rival-slot", position <= computerData ? icon("data") : reward(gives)),
  );
  return pictured(`${_("Computer")} ${computerData} / ${computer.length}`, spaces);
}

/** @type {(scene: Scene, card: number) => HTMLElement[]} */
function actionCardFace(scene, card) {
  const { arrow, actions } = entry(printed(scene).actionCards, "card", card);
  const { lastCard, lastAction } = state(scene);
  const side = arrow === "SIDE_LEFT" ? _("← Prefers the left") : _("Prefers the right →");
  return [
    span("action-card-title", element("b", {}, scene.nameOf(things.actionCard(card))), side),
    ...actions.map(({ text }, index) => {
      const taken = card === lastCard && index + 1 === lastAction;
      return span(
        `rival-action ${taken ? "taken" : ""}`,
        taken ? pictured(_("Done"), icon("covered")) : span("", index + 1),
        text,
      );
    }),
  ];
}

/** @param {Scene} scene */
export function drawObjectives(scene) {
  const { objectives, pile, stackSize } = state(scene);
  const { due = 0, missing = 0 } = scene.facts.solo ?? {};
  return group(
    _("Objectives"),
    "objectives",
    objectives.map((objective) => drawObjective(scene, objective)),
    described(
      [_("Completed"), pile.length],
      [
        _("Due this round"),
        due > 0 && (missing ? _("{due}, of which {missing} missing", { due, missing }) : due),
      ],
      [_("Face down"), stackSize],
      [
        _("For each missing"),
        due > 0 && [seatMarker(RIVAL), rewardInFull(printed(scene).objectiveMissing)],
      ],
      [_("For each left at the end"), seatMarker(RIVAL), points(printed(scene).objectivePoints)],
    ),
  );
}

/** @type {(scene: Scene, objective: number) => ObjectiveInfo} */
const objectiveInfo = (scene, objective) =>
  entry(printed(scene).objectives, "objective", objective);

/** @type {(scene: Scene, objective: Objective) => HTMLElement} */
function drawObjective(scene, { objective, marked }) {
  const { id, tasks } = objectiveInfo(scene, objective);
  const controls = tasks.map((task, index) => {
    const isMarked = marked.includes(index + 1);
    const look = {
      class: `task ${isMarked ? "covered" : ""}`,
      says: [isMarked ? _("Done") : taskProgress(scene, objective, index + 1)],
    };
    return control(
      scene,
      things.task(objective, index + 1),
      look,
      isMarked ? icon("covered") : taskIcons(task),
      span("task-text", task.text),
      !isMarked && task.goal && taskProgress(scene, objective, index + 1),
    );
  });
  return box("objective", element("b", {}, id), box("tasks", controls));
}

/** @param {TaskInfo} task */
const taskIcons = ({ when, goal }) =>
  pictured("", either(when.map(triggerIcon)), conditionIcons(goal));

/** @type {(scene: Scene, objective: number, task: number) => string | undefined} */
function taskProgress(scene, objective, task) {
  const progress = scene.facts.solo?.objectives.find((facts) => facts.objective === objective)
    ?.tasks[task - 1];
  return progress && `${progress.have}/${progress.need}`;
}

/** @type {(scene: Scene, cards: number[]) => HTMLElement[]} */
const actionCardChips = (scene, cards) => cards.map((card) => chip(scene, things.actionCard(card)));

/** The details of the rival's seat. */
export function rivalDetails(/** @type {Scene} */ scene) {
  const { score, publicity, data, exertiansPlayed, messages } = scene.player(RIVAL);
  return described(
    [_("Difficulty"), scene.table.rules?.solo],
    [_("Score"), score],
    [
      _("Resources"),
      amount({ resource: "RESOURCE_PUBLICITY", count: publicity }),
      amount({ resource: "RESOURCE_DATA", count: data }),
    ],
    [_("Computer"), drawComputer(scene)],
    [
      _("Techs"),
      state(scene).techs.map((kind) => span("icons spaced", techIcon(kind), TECH_KIND_NAMES[kind])),
    ],
    [_("Message tile"), messages.map(({ arrivesAt }) => points(arrivesAt))],
    [_("Exertian cards"), exertiansPlayed > 0 && exertiansPlayed],
  );
}

/** @type {Record<string, Kind>} */
export const SOLO_KINDS = {
  progressTrack: {
    name: () => _("Progress track"),
    details(scene) {
      const nextTech = scene.facts.solo?.nextTech ?? "TECH_UNSPECIFIED";
      const track = trackOf(scene);
      return [
        paragraph(
          _(
            "The rival gains progress in place of credits, energy and cards. Each lap adds an advanced card to its deck.",
          ),
        ),
        described(
          [_("Progress"), `${state(scene).progress} / ${track.length}`],
          [_("Next tech"), nextTech !== "TECH_UNSPECIFIED" && chip(scene, things.tech(nextTech))],
        ),
        element(
          "ol",
          {},
          track.map((tech) => element("li", {}, scene.nameOf(things.tech(tech)))),
        ),
      ];
    },
  },
  actionDeck: {
    name: () => _("Action deck"),
    details(scene) {
      const { deckSize, knownCards, played, reserveSize } = state(scene);
      return [
        paragraph(_("The rival reveals a card in each turn, and passes when none is left.")),
        described(
          [_("Deck"), cardCount(deckSize)],
          [_("Known cards"), actionCardChips(scene, knownCards)],
          [_("Played"), actionCardChips(scene, played)],
          [_("Reserve"), cardCount(reserveSize)],
        ),
      ];
    },
  },
  actionCard: {
    name: (scene, card) =>
      _("Action card {id}", { id: entry(printed(scene).actionCards, "card", card).id }),
    details: (scene, card) => [
      paragraph(_("The rival takes the first action that is possible.")),
      box("action-card", actionCardFace(scene, card)),
    ],
    lasts: true,
  },
  task: {
    name: (scene, objective, task) => {
      const { id, tasks } = objectiveInfo(scene, objective);
      return _("Objective {id}: {task}", { id, task: present(tasks[task - 1]).text });
    },
    details: (scene, objective, task) =>
      described([_("Progress"), taskProgress(scene, objective, task)]),
  },
};
