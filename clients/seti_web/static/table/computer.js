// A seat's computer: six top spaces, and a lower one under each tech.

import { _ } from "../common/language.js";
import { box, control, described, paragraph, span } from "./controls.js";
import { reward, rewardInFull } from "./effects.js";
import { icon, techIcon } from "./icons.js";
import { entry } from "./scene.js";
import { techInfo } from "./techs.js";
import * as things from "./things.js";

/** @import { Kind } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** @type {(scene: Scene, seat: number) => HTMLElement} */
export function drawComputer(scene, seat) {
  const columns = scene.catalog.computer.map(({ position, withTech }) => {
    const { slot } = spaceOf(scene, seat, position, false);
    return box(
      `computer-column ${slot ? "with-tech" : ""}`,
      drawSpace(scene, seat, position, false),
      slot ? drawSpace(scene, seat, position, true) : withTech && span("free-slot"),
    );
  });
  return box("computer", columns);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} position
 * @param {boolean} lower
 */
function spaceOf(scene, seat, position, lower) {
  const player = scene.player(seat);
  const info = entry(scene.catalog.computer, "position", position);
  const slot = player.techSlots.find((slot) => slot.position === position);
  if (lower && slot)
    return { info, slot, filled: slot.filled, gives: techInfo(scene, slot.tech).lower };
  return {
    info,
    slot,
    filled: position <= player.computerData,
    gives: slot ? info.withTech : info.reward,
  };
}

/** @type {(scene: Scene, seat: number, position: number, lower: boolean) => HTMLElement} */
function drawSpace(scene, seat, position, lower) {
  const { filled, gives } = spaceOf(scene, seat, position, lower);
  const look = {
    class: `computer-space ${filled ? "filled" : ""}`,
    says: [filled ? _("Holds data") : gives?.text],
  };
  return control(
    scene,
    things.computer(seat, position, lower),
    look,
    filled ? icon("data") : reward(gives),
  );
}

/** @type {Record<string, Kind>} */
export const COMPUTER_KINDS = {
  computer: {
    lasts: true,
    name: (_scene, _seat, position, lower) =>
      lower
        ? _("Computer, below space {position}", { position })
        : _("Computer, space {position}", { position }),
    details(scene, seat, position, lower) {
      const { info, slot, filled, gives } = spaceOf(scene, seat, position, Boolean(lower));
      return [
        paragraph(filled ? _("Holds data") : _("No data here yet")),
        described(
          [_("Data here gives"), rewardInFull(gives)],
          [
            _("Tech"),
            slot && [techIcon("TECH_KIND_COMPUTER"), scene.nameOf(things.tech(slot.tech))],
          ],
          [_("With a tech here"), !slot && rewardInFull(info.withTech)],
        ),
      ];
    },
  },
};
