// The part of the address that names a moment: #start, #turn=40, #decision=212 or #end.

/** @import { Replay, ReplayTurn } from "seti" */

/**
 * The step that a fragment names, if there is one. Punctuation may follow it, as it does when a
 * link ends a sentence.
 * @param {string} fragment
 * @param {Replay} replay
 */
export function stepAt(fragment, { steps }) {
  const [place, kind, digits] = fragment.toLowerCase().match(/^#?(\w*)(?:=(\d+))?\p{P}*$/u) ?? [];
  if (place === undefined) return undefined;
  if (kind === "" || kind === "start") return 0;
  if (kind === "end") return steps.length - 1;
  /** @type {(turn: ReplayTurn) => boolean} */
  const isNamed = (turn) =>
    kind === "decision"
      ? turn.entries.some(({ number }) => number === Number(digits))
      : kind === "turn" && turn.number === Number(digits);
  const index = steps.findIndex(({ turns }) => turns.some(isNamed));
  return index < 0 ? undefined : index;
}

/**
 * @param {number} index
 * @param {Replay} replay
 */
export function placeOf(index, { steps }) {
  const turn = steps[index]?.turns.at(-1);
  if (index === steps.length - 1) return "#end";
  return turn ? `#turn=${turn.number}` : "#start";
}
