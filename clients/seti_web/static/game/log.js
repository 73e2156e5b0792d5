// What has happened, turn by turn, and below it what the draft would add.

import { showDialog } from "../common/dialog.js";
import { element, redraw } from "../common/dom.js";
import { _ } from "../common/language.js";
import { amount, seatMarker } from "../table/icons.js";

/** @import { Event } from "seti" */
/** @typedef {{events: Event[], eventLabels: string[]}} Happened */
/** @typedef {{event: Event, label: string}} Entry */

// A game has thousands of events, and few people read back further than this.
const FIRST_SHOWN = 150;

/** @param {HTMLElement} parent */
export function createLog(parent) {
  /** @type {Entry[]} */
  let earlier = [];
  const past = element("ol");
  const drafted = element("ol", { class: "drafted", "aria-label": _("Not sent yet") });
  const more = element("button", { class: "quiet small", onclick: showEarlier }, _("Show all"));
  const log = element(
    "section",
    { class: "log", tabindex: 0, "aria-label": _("Log") },
    element("div", {}, more, past, drafted),
  );
  parent.append(log);

  function showEarlier() {
    past.prepend(...lines(earlier));
    log.focus();
    more.hidden = true;
  }

  return {
    /** @param {Happened & {previousVersion: number}} update */
    add(update) {
      const added = entries(update);
      if (update.previousVersion === 0) {
        earlier = added.splice(0, Math.max(0, added.length - FIRST_SHOWN));
        more.hidden = earlier.length === 0;
        past.replaceChildren();
      }
      past.append(...lines(added));
    },

    /** On a phone the log is at the foot of the page, so this lends it to a dialog. */
    async show() {
      await showDialog(_("Log"), (close) => [
        log,
        element("button", { onclick: () => close() }, _("Close")),
      ]);
      parent.append(log);
    },

    /** @param {Happened} draft */
    setDraft(draft) {
      redraw(drafted, lines(entries(draft)));
      drafted.hidden = draft.events.length === 0;
    },
  };
}

/** @param {Happened} happened */
function entries({ events, eventLabels }) {
  return events.map((event, index) => ({ event, label: eventLabels[index] ?? "" }));
}

/**
 * A line for each event, or for a run of equal ones. Amounts are pictures, and a gain joins the line of what brought it.
 * @param {Entry[]} all
 */
function lines(all) {
  /** @type {{event: Event, text: HTMLElement, label?: string, times?: number}[]} */
  const made = [];
  for (const { event, label } of all) {
    const change = event.gained ?? event.paid;
    const last = made.at(-1);
    if (change) {
      const picture = [event.paid ? "−" : "+", amount(change)];
      const shown = element("span", { class: "change", role: "img", "aria-label": label }, picture);
      const follows = last && last.event.seat === event.seat && !styleOf(last.event);
      if (follows && (event.gained || last.event.paid)) last.text.append(" ", shown);
      else made.push({ event, text: element("span", {}, shown) });
    } else if (label && label === last?.label && last.event.seat === event.seat) {
      last.times = (last.times ?? 1) + 1;
    } else if (label) {
      made.push({ event, label, text: element("span", {}, label) });
    }
  }
  return made.map(({ event, text, times }, index) => {
    if (times) text.firstChild?.after(` ×${times}`);
    const isNewSeat = event.turnStarted || event.seat !== made[index - 1]?.event.seat;
    const marker = isNewSeat && event.seat !== undefined && seatMarker(event.seat);
    return element("li", { class: styleOf(event) }, element("span", {}, marker), text);
  });
}

/** @param {Event} event */
function styleOf({ roundStarted, turnStarted }) {
  return roundStarted ? "new-round" : turnStarted && "new-turn";
}
