// The seats' clocks. The server keeps the time, and these count down between its updates.

import { language } from "../common/language.js";

/** @import { Game, Update } from "seti" */

const LOW_MS = 30_000;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

export class Clocks {
  /** @type {number[]} */
  #left = [];
  /** @type {number | undefined} */
  #running;
  #since = 0;
  /** @type {[number, HTMLElement][]} */
  #faces = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const ticking = setInterval(() => this.#draw(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /**
   * @param {Update} update
   * @param {Game} game
   */
  set({ clocksMs, status, view }, game) {
    const timed = status === "GAME_STATUS_RUNNING" ? clocksMs : [];
    this.#left = timed.map((left, seat) => (game.seats[seat]?.builtInBot ? Infinity : left));
    this.#running = view?.table?.prompt?.seat;
    // Unlike performance.now(), this goes on while the device sleeps.
    this.#since = Date.now();
    this.#draw();
  }

  /**
   * The milliseconds that a seat has left: Infinity if it has no clock.
   * @param {number} seat
   */
  left(seat) {
    const used = seat === this.#running ? Date.now() - this.#since : 0;
    return Math.max(0, (this.#left[seat] ?? Infinity) - used);
  }

  /**
   * Keeps a seat's time in an element from now on.
   * @param {number} seat
   * @param {HTMLElement} face
   */
  showIn(seat, face) {
    face.classList.add("clock");
    face.role = "timer";
    this.#faces.push([seat, face]);
    this.#draw();
  }

  #draw() {
    for (const [seat, face] of this.#faces) {
      const left = this.left(seat);
      const text = left === Infinity ? "" : timeText(left);
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", seat === this.#running);
      face.classList.toggle("low", left < LOW_MS);
    }
  }
}

/**
 * "4:05", "1:04:05" or "2d 3h".
 * @param {number} milliseconds
 */
export function timeText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor(seconds / MINUTE) % 60];
  if (seconds >= DAY)
    return `${inUnit(Math.floor(hours / 24), "day")} ${inUnit(hours % 24, "hour")}`;
  const [first, ...rest] = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/**
 * @param {number} count
 * @param {string} unit
 */
function inUnit(count, unit) {
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
}
