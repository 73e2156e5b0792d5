"""`make soak`: many checked games. Fails unless every card and every decision was reached."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import seti_engine as engine
from tests.engine.checked_game import PROMPTS, play_checked
from tests.engine.invariants import SPECIES_OF
from tests.engine.playouts import eager_action, noisy_greedy

THOROUGH_EVERY = 50
# Coprime with the 180 kinds of start, so that the bot meets them all.
GREEDY_EVERY = 101


def _play(revision, number):
    choose = eager_action if number % GREEDY_EVERY else noisy_greedy(number)
    try:
        return play_checked(number, choose, THOROUGH_EVERY, revision)
    except BaseException as error:
        raise AssertionError(f"run --revision {revision} --first {number} --games 1") from error


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--revision", type=int, default=engine.RULES_REVISION)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    total = Counter()
    numbers = range(options.first, options.first + options.games)
    with ProcessPoolExecutor(options.workers) as pool:
        for reached in pool.map(partial(_play, options.revision), numbers, chunksize=20):
            total.update(reached)
            if total["games"] % 1000 == 0:
                print(f"{total['games']} games", file=sys.stderr, flush=True)
    print(f"{total['games']} games, {sum(total[kind] for kind in PROMPTS)} decisions, no failure")
    print(f"{total['thorough']} decisions checked thoroughly")
    print(f"mean score {total['points'] / total['seats']:.1f}")
    for what, wanted in (("cards played", SPECIES_OF), ("kinds of decision reached", PROMPTS)):
        rarest = min(sorted(wanted), key=total.__getitem__)
        found = sum(total[each] > 0 for each in wanted)
        print(f"{found} of {len(wanted)} {what}; the rarest, {rarest}, {total[rarest]} times")
    return int(not all(total[each] for each in (*SPECIES_OF, *PROMPTS)))


if __name__ == "__main__":
    sys.exit(main())
