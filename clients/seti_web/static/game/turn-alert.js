// Telling a person that the game waits for them: by the tab's title, a sound and a screen reader.

import { find } from "../common/dom.js";
import { _ } from "../common/language.js";
import { isOn } from "./preferences.js";

// Bots answer at once, and whoever has only just acted needs no sound.
const ATTENTION_MS = 2000;
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

const title = document.title;
const announcer = find("#announcer", HTMLElement);
let toAct = false;
let waitingSince = Date.now();
/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} isAsked */
export function alertTurn(isAsked) {
  if (toAct === isAsked) return;
  toAct = isAsked;
  document.title = toAct ? `● ${_("Your turn")} · ${title}` : title;
  announcer.textContent = toAct ? _("Your turn") : "";
  if (!toAct) waitingSince = Date.now();
  else if (document.hidden || Date.now() - waitingSince > ATTENTION_MS) chime();
}

function chime() {
  // A browser lets a page make a sound only once it has been touched.
  if (!isOn("sound") || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}
