// The boards that share one place beside the map, as tabs.

import { element } from "../common/dom.js";
import { _ } from "../common/language.js";
import { chip, group } from "./controls.js";
import { thing } from "./kinds.js";
import { drawPlanets } from "./planets.js";
import { drawScores } from "./scores.js";
import { drawObjectives, drawRival } from "./solo.js";
import { drawSpecies } from "./species.js";
import { drawTechs } from "./techs.js";
import * as things from "./things.js";

/** @import { Scene } from "./scene.js" */

/**
 * Draw this last: its first tab holds the offered things that have no other place.
 * @param {Scene} scene
 */
export function drawTabs(scene) {
  const tabs = [
    { id: "planets", label: _("Planets"), content: drawPlanets(scene) },
    { id: "techs", label: _("Techs"), content: drawTechs(scene) },
    { id: "species", label: _("Species"), content: drawSpecies(scene) },
    { id: "scores", label: _("Scores"), content: drawScores(scene) },
  ];
  if (scene.table.solo) tabs.push({ id: "rival", label: _("Rival"), content: drawRival(scene) });
  if (scene.table.solo?.objectives.length || scene.table.solo?.pile.length) {
    tabs.push({ id: "objectives", label: _("Objectives"), content: drawObjectives(scene) });
  }
  const choices = drawChoices(scene);
  if (choices) tabs.unshift({ id: "choices", label: _("Choose"), content: choices });

  const buttons = tabs.map(({ id, label, content }) =>
    element(
      "button",
      {
        type: "button",
        role: "tab",
        tabindex: -1,
        id: `tab-${id}`,

        "aria-controls": `board-${id}`,
        "data-key": id,
        "data-tab": id,
        "data-offers": content.querySelector("[data-offer=asked]")
          ? "asked"
          : content.querySelector("[data-offer]") && "possible",
      },
      label,
    ),
  );
  const panels = tabs.map(({ id, content }) =>
    element(
      "div",
      {
        role: "tabpanel",
        id: `board-${id}`,
        "aria-labelledby": `tab-${id}`,
        "data-key": id,
      },
      content,
    ),
  );
  return [
    element("div", { role: "tablist", "aria-label": _("Boards"), "data-group": true }, buttons),
    panels,
  ];
}

/**
 * Shows one tab, or the planets if that one is no longer there.
 * @param {Element} tabs
 * @param {string} wanted
 */
export function selectTab(tabs, wanted) {
  const shown = tabs.querySelector(`[data-tab="${wanted}"]`) ? wanted : "planets";
  for (const tab of tabs.querySelectorAll("[role=tab]")) {
    tab.setAttribute("aria-selected", String(tab.getAttribute("data-key") === shown));
  }
  for (const panel of tabs.querySelectorAll("[role=tabpanel]")) {
    panel.toggleAttribute("hidden", panel.getAttribute("data-key") !== shown);
  }
}

/** @param {Scene} scene */
function drawChoices(scene) {
  const lookedAt = (scene.view.secrets?.offer ?? []).map(things.card);
  const keys = [...new Set([...lookedAt, ...scene.offers.keys()])].filter(
    (key) => !scene.drawn.has(key),
  );
  const controls = keys.map((key) => thing(scene, key).choice() ?? chip(scene, key));
  return keys.length ? group(_("Choose"), "choices", controls) : undefined;
}
