// Where a replay's rounds begin.

/** @import { Replay } from "seti" */

/**
 * For each round, the step that shows its first turn.
 * @param {Replay} replay
 */
export function roundStarts({ steps }) {
  const rounds = steps.map(({ turns }) => turns.findLast((turn) => turn.number > 0)?.round);
  return rounds.flatMap((round, step) =>
    round !== undefined && round !== rounds[step - 1] ? [{ round, step }] : [],
  );
}
