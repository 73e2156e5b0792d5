// One line for each of a player's games.

import { call } from "../common/api.js";
import { element } from "../common/dom.js";
import { attempt } from "../common/forms.js";
import { _, language, ngettext, pgettext } from "../common/language.js";
import { localTime } from "./times.js";

/** @import { Game, InboxEntry, PastGame } from "seti" */
/** @import { Child } from "../common/dom.js" */

const signed = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {InboxEntry} entry */
export function isOwnTurn({ state, seat, game }) {
  return state === "INBOX_STATE_PLAYING" && game?.seatToAct === seat;
}

/**
 * Higher for what needs the player more.
 * @param {InboxEntry} entry
 */
export function urgency(entry) {
  return isOwnTurn(entry) ? 2 : Number(entry.state === "INBOX_STATE_INVITED");
}

/**
 * @param {InboxEntry} entry
 * @param {string} token
 * @param {Element} problem Where to say that a button failed.
 */
export function unfinishedRow(entry, token, problem) {
  const { game, seat, state } = entry;
  if (!game) return element("li");
  const request = { gameId: game.id };
  const address = `/games/${game.id}`;
  const company = opponents(game.seats, seat);
  if (state === "INBOX_STATE_INVITED") {
    const accept = async () => {
      await call("GameService/JoinGame", request, { token });
      location.assign(address);
    };
    const decline = () => call("GameService/LeaveGame", request, { token });
    const name = game.creatorName;
    return row(
      name ? _("{name} invites you", { name }) : _("A match is waiting for you"),
      `${company} · ${clock(game)}`,
      [
        button(_("Decline"), `decline ${game.id}`, attempt(problem, decline)),
        button(_("Accept"), `accept ${game.id}`, attempt(problem, accept), "primary"),
      ],
    );
  }
  if (!isOwnTurn(entry)) {
    return row(awaited(game), company, link(pgettext("button", "Open"), address));
  }
  const until = game.settings?.timeControl && _("until {time}", { time: localTime(game.deadline) });
  return row(
    element("span", { class: "turn" }, _("Your turn")),
    [company, until].filter(Boolean).join(" · "),
    link(pgettext("site", "Play"), address, "primary"),
  );
}

/** @param {PastGame} game */
export function finishedRow({ gameId, seat, seats, endTime, ratingBefore, ratingAfter }) {
  const { rank = 0, score = 0 } = seats[seat] ?? {};
  const change = ratingBefore && ratingAfter && ratingAfter.value - ratingBefore.value;
  return row(
    [
      _("Place {rank} of {count}", { rank, count: seats.length }),
      " · ",
      ngettext("{count} point", "{count} points", score),
      " ",
      change !== undefined &&
        element(
          "span",
          { class: `badge ${change < 0 ? "bad" : "good"}` },
          _("rating {change}", { change: signed.format(change) }),
        ),
    ],
    `${opponents(seats, seat)} · ${localTime(endTime)}`,
    link(pgettext("button", "Replay"), `/games/${gameId}/replay`),
  );
}

/** @param {Game} game */
function clock({ settings }) {
  const minutes = Math.ceil((settings?.timeControl?.bankMs ?? 0) / 60_000);
  return minutes ? _("{minutes} min on each clock", { minutes }) : _("No clock");
}

/** @param {Game} game */
function awaited({ status, seats, seatToAct }) {
  const name = seatToAct === undefined ? undefined : seats[seatToAct]?.name;
  if (status === "GAME_STATUS_RUNNING") {
    return name ? _("{name} is to act", { name }) : _("Being played");
  }
  const missing = seats.filter((seat) => /_(OPEN|INVITED)$/.test(seat.status)).length;
  return ngettext("Waiting for {count} player", "Waiting for {count} players", missing);
}

/**
 * @param {{name: string}[]} seats
 * @param {number | undefined} own
 */
function opponents(seats, own) {
  const others = seats.flatMap(({ name }, seat) => (name && seat !== own ? [name] : []));
  return others.length
    ? _("with {names}", { names: others.join(", ") })
    : _("Send the link to a friend");
}

/**
 * @param {Child} headline
 * @param {string} details
 * @param {Child} controls
 */
function row(headline, details, controls) {
  return element(
    "li",
    {},
    element(
      "div",
      { class: "name" },
      element("b", {}, headline),
      element("br"),
      element("small", { class: "soft" }, details),
    ),
    element("div", { class: "controls" }, controls),
  );
}

/**
 * @param {string} text
 * @param {string} href
 */
function link(text, href, style = "") {
  return element("a", { class: `button small ${style}`, href, "data-key": href }, text);
}

/**
 * @param {string} text
 * @param {string} key
 * @param {(event: Event) => unknown} onclick
 */
function button(text, key, onclick, style = "") {
  return element("button", { class: `small ${style}`, onclick, "data-key": key }, text);
}
