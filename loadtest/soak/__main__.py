"""`make soak`: many checked games. Fails unless every card and every decision was reached."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import seti_engine as engine
from loadtest.soak.checked_game import PROMPTS, play_checked
from loadtest.soak.invariants import CATALOG, SPECIES_OF
from loadtest.soak.playouts import Playout, SoloPlayout, eager_action, noisy_greedy

THOROUGH_EVERY = 50
# Coprime with the 180 kinds of start, so that the bot meets them all.
GREEDY_EVERY = 101
RIVAL_ACTIONS = [
    f"{card.id} action {number}"
    for card in CATALOG.solo.action_cards
    for number, action in enumerate(card.actions, 1)
    if not action.side
]
OBJECTIVES = [objective.id for objective in CATALOG.solo.objectives]


def _play(revision: int, solo: bool, number: int) -> Counter[str | int]:
    playout = (SoloPlayout if solo else Playout)(number, revision)
    choose = eager_action if number % GREEDY_EVERY else noisy_greedy(number)
    try:
        return play_checked(playout, choose, THOROUGH_EVERY)
    except BaseException as error:
        flags = f"--revision {revision} --first {number} --games 1{' --solo' * solo}"
        raise AssertionError(f"run {flags}") from error


def main() -> int:
    parser = argparse.ArgumentParser("python -m loadtest.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--revision", type=int, default=engine.RULES_REVISION)
    parser.add_argument("--solo", action="store_true", help="play against the rival")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    total = Counter[str | int]()
    numbers = range(options.first, options.first + options.games)
    with ProcessPoolExecutor(options.workers) as pool:
        for reached in pool.map(
            partial(_play, options.revision, options.solo), numbers, chunksize=20
        ):
            total.update(reached)
            if total["games"] % 1000 == 0:
                print(f"{total['games']} games", file=sys.stderr, flush=True)
    print(f"{total['games']} games, {sum(total[kind] for kind in PROMPTS)} decisions, no failure")
    print(f"{total['thorough']} decisions checked thoroughly")
    print(f"mean score {total['points'] / total['seats']:.1f}")
    goals: dict[str, Collection[Any]]
    goals = {"cards played": SPECIES_OF, "kinds of decision reached": PROMPTS}
    if options.solo:
        goals |= {"actions of the rival taken": RIVAL_ACTIONS, "objectives completed": OBJECTIVES}
    else:
        goals["kinds of decision reached"] = PROMPTS - {"PROMPT_KIND_TASK"}
    for what, wanted in goals.items():
        rarest = min(sorted(wanted), key=total.__getitem__)
        found = sum(total[each] > 0 for each in wanted)
        print(f"{found} of {len(wanted)} {what}; the rarest, {rarest}, {total[rarest]} times")
    return int(not all(total[each] for wanted in goals.values() for each in wanted))


if __name__ == "__main__":
    sys.exit(main())
