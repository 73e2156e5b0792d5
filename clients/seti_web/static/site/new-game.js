// The form for a new game: which fields it shows, and the requests that it stands for.

import { account, requestId } from "../common/account.js";
import { ApiError, call } from "../common/api.js";
import { find } from "../common/dom.js";
import { Problem } from "../common/errors.js";
import { _ } from "../common/language.js";

const FILL_AFTER_MS = 60_000;

export class NewGameForm {
  // Kept until the form changes, so that a second try after a lost reply makes no second game.
  #request = requestId();

  /** @param {HTMLFormElement} element */
  constructor(element) {
    this.element = element;
    element.addEventListener("change", () => {
      this.#request = requestId();
      this.refresh();
    });
    // A field that stops the form must be in sight.
    element.addEventListener("invalid", ({ target }) => reveal(target), { capture: true });
    // Going back restores the fields, with no change event.
    addEventListener("pageshow", () => this.refresh());
    this.refresh();
  }

  /** @param {string} name */
  value(name) {
    return String(new FormData(this.element).get(name) ?? "");
  }

  /** Shows the fields that apply. The others are disabled, so that they needn't be filled in. */
  refresh() {
    const mode = this.value("mode");
    for (const part of this.element.querySelectorAll("[data-modes]")) {
      const modes = part.getAttribute("data-modes")?.split(" ");
      const seat = Number(part.getAttribute("data-seat"));
      part.toggleAttribute(
        "hidden",
        !modes?.includes(mode) || seat >= Number(this.value("players")),
      );
    }
    find("#newcomer", HTMLElement).hidden = account() !== null;
    for (const input of this.element.querySelectorAll("input")) {
      const seat = input.closest("[data-seat]")?.getAttribute("data-seat");
      if (seat) input.hidden = this.value(`seat-${seat}`) !== "named";
      if (input.required) input.disabled = input.closest("[hidden]:not(form)") !== null;
    }
  }

  /** The request for the queue. */
  criteria() {
    return {
      ...JSON.parse(this.value("pool")),
      players: this.value("table") ? [Number(this.value("table"))] : [],
      fillAfterMs: this.value("fill") ? FILL_AFTER_MS : undefined,
    };
  }

  /**
   * Creates the game, and gives its id.
   * @param {string} token
   */
  async createGame(token) {
    const mode = this.value("mode");
    const players = mode === "solo" ? 1 : Number(this.value("players"));
    const others = [1, 2, 3]
      .slice(0, players - 1)
      .map((seat) =>
        mode === "friends" ? this.#occupant(seat) : { builtInBot: this.value("bot") },
      );
    await checkInvited(others.flatMap((seat) => ("playerName" in seat && seat.playerName) || []));
    const solo = mode === "solo" ? Number(this.value("stars")) : 0;
    const request = {
      settings: {
        rules: { ...JSON.parse(this.value("rules")), solo },
        ...(mode === "friends" && JSON.parse(this.value("clock"))),
      },
      seats: [{}, ...others],
      listed: Boolean(this.value("listed")),
      requestId: this.#request,
    };
    const { game } = await call("GameService/CreateGame", request, { token });
    this.#request = requestId();
    return game?.id ?? "";
  }

  /** @param {number} seat */
  #occupant(seat) {
    const kind = this.value(`seat-${seat}`);
    if (kind === "named") return { playerName: this.value(`invited-${seat}`).trim() };
    return kind === "bot" ? { builtInBot: "medium" } : {};
  }
}

/** @param {EventTarget | null} field */
function reveal(field) {
  if (field instanceof Element) field.closest("details")?.setAttribute("open", "");
}

/**
 * CreateGame would refuse these too, but in English, and without saying which name is wrong.
 * @param {string[]} names
 */
async function checkInvited(names) {
  const seated = new Set([account()?.id]);
  for (const name of names) {
    const id = await playerId(name);
    if (!id) throw new Problem(_("No player is called {name}. Check the spelling.", { name }));
    if (seated.has(id)) throw new Problem(_("{name} has a seat already.", { name }));
    seated.add(id);
  }
}

/** @param {string} name */
async function playerId(name) {
  try {
    return (await call("PlayerService/GetPlayer", { name }, { token: account()?.token })).player
      ?.id;
  } catch (error) {
    if (error instanceof ApiError && ["not_found", "invalid_argument"].includes(error.code)) return;
    throw error;
  }
}
