// How a finished game ended.

import { showDialog } from "../common/dialog.js";
import { element } from "../common/dom.js";
import { _, language, ngettext, pgettext } from "../common/language.js";
import { seatMarker } from "../table/icons.js";
import { breakdown } from "../table/scores.js";
import { seatNames, wayOut } from "./seats.js";

/** @import { Game, Update } from "seti" */

/**
 * @param {Game} game
 * @param {number | undefined} seat The viewer's.
 */
export function resultText(game, seat) {
  const winners = seatNames(game).filter((_name, each) => game.results[each]?.rank === 1);
  const names = new Intl.ListFormat(language).format(winners);
  if (winners.length > 1) return _("{names} share the win.", { names });
  if (game.results[seat ?? -1]?.rank === 1) return _("You win!");
  return names ? _("{name} wins.", { name: names }) : _("The game is over.");
}

/** @param {Game} game */
export function replayLink(game) {
  return element(
    "a",
    { class: "button", href: `/games/${game.id}/replay` },
    pgettext("button", "Replay"),
  );
}

/**
 * @param {Game} game
 * @param {Update} update
 */
export function showResults(game, { seat, view }) {
  const names = seatNames(game);
  const ranking = game.results
    .map((result, each) => ({ ...result, seat: each }))
    .sort((one, other) => one.rank - other.rank);
  const points = (view?.table?.players ?? []).flatMap((player) => player.points ?? []);
  return showDialog(resultText(game, seat), (close) => [
    element(
      "ol",
      { class: "seat-list results" },
      ranking.map(({ rank, score, seat: each }) => {
        const out = wayOut(game.seats[each]);
        return element(
          "li",
          {},
          element("span", { class: "soft" }, `${rank}.`),
          seatMarker(each),
          element("bdi", {}, names[each]),
          out && element("span", { class: "badge warn" }, out),
          element("strong", {}, ngettext("{count} point", "{count} points", score)),
        );
      }),
    ),
    breakdown(points, names),
    element(
      "div",
      { class: "row end" },
      replayLink(game),
      element("a", { class: "button", href: "/" }, _("New game")),
      element("button", { class: "primary", autofocus: true, onclick: () => close() }, _("Close")),
    ),
  ]);
}
