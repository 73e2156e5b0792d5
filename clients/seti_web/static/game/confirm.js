// Asking before a step that can't be undone.

import { showDialog } from "../common/dialog.js";
import { element } from "../common/dom.js";
import { _, ngettext } from "../common/language.js";
import { choiceContents } from "./choices.js";
import { checkbox, isOn } from "./preferences.js";

/** @import { Choice } from "./choices.js" */

/**
 * Whether to go ahead with a choice that ends the draft. Its button has said so, which is enough
 * unless it passes, makes earlier steps final too, or was too small to say it in words.
 * @param {Choice} choice
 * @param {number} steps How many can still be undone.
 * @param {boolean} told
 */
export async function isConfirmed(choice, steps, told) {
  const passes = choice.kind === "passRound";
  // That button is the confirmation of the turn.
  if (choice.kind === "endTurn") return true;
  if (!passes && (!isOn("ask") || (told && steps === 0))) return true;

  const answer = await showDialog(_("This can't be undone"), (close) => [
    element("div", { class: "choice confirming" }, choiceContents(choice)),
    element("p", {}, reason(choice)),
    steps > 0 &&
      element(
        "p",
        {},
        ngettext(
          "Your earlier step becomes final too.",
          "Your {count} earlier steps become final too.",
          steps,
        ),
      ),
    !passes && checkbox("ask", _("Ask me before a step that can't be undone")),
    element(
      "div",
      { class: "row end" },
      element("button", { onclick: () => close() }, _("Cancel")),
      element(
        "button",
        { class: "primary", autofocus: true, onclick: () => close(true) },
        _("Confirm"),
      ),
    ),
  ]);
  return answer === true;
}

/** @param {Choice} choice */
function reason({ kind, reveals, endsTurn }) {
  if (kind === "passRound") return _("You will take no more turns in this round.");
  if (endsTurn) return _("It ends your turn.");
  return reveals ? _("It shows you something hidden.") : _("The game then moves on.");
}
