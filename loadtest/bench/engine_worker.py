"""Times the engine that this process imports: ours, or the release's. rules.py starts it.

Each line of input names a measure and its CPU seconds, and the answer is so many a second. It is
run as a file, since the release has no package `loadtest`.
"""

import hashlib
import itertools
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import seti_engine as engine
from seti_bots import load_bot

PLAYERS = 4
IS_RELEASE = engine.RULES_REVISION == 1
# Does some work, and returns how much, with its CPU time. No set-up is timed.
Batch = Callable[[random.Random], tuple[int, float]]
Start = Callable[[random.Random], engine.GameState]


def new_game(rng: random.Random) -> engine.GameState:
    return engine.new_game(PLAYERS, rng.getrandbits(32))


def one_of(positions: Iterator[bytes], _: random.Random) -> engine.GameState:
    return engine.GameState.FromString(next(positions))


def message_decisions(start: Start, rng: random.Random) -> tuple[int, float]:
    state, decisions, began = start(rng), 0, process_time()
    while not engine.is_over(state):
        engine.apply(state, rng.choice(engine.legal_actions(state)))
        decisions += 1
    return decisions, process_time() - began


def fast_decisions(rng: random.Random) -> tuple[int, float]:
    fast, decisions, began = engine.FastState(new_game(rng)), 0, process_time()
    while not fast.is_over():
        fast.apply(rng.choice(fast.legal_ids()))
        decisions += 1
    return decisions, process_time() - began


def chess_decisions(rng: random.Random) -> tuple[int, float]:
    state, decisions = __import__("pyspiel").load_game("chess").new_initial_state(), 0
    began = process_time()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        decisions += 1
    return decisions, process_time() - began


def playouts(start: Start, rng: random.Random) -> tuple[int, float]:
    if IS_RELEASE:
        return 1, message_decisions(start, rng)[1]
    fast, seed = engine.FastState(start(rng)), rng.getrandbits(32)
    began = process_time()
    fast.playout(seed)
    return 1, process_time() - began


def quick_playouts(rng: random.Random) -> tuple[int, float]:
    from seti_bots import quick_playout  # The release lacks it.

    fast = engine.FastState(new_game(rng))
    began = process_time()
    quick_playout(fast, rng)
    return 1, process_time() - began


def clones(start: Start, rng: random.Random) -> tuple[int, float]:
    state, count = start(rng), 200
    fast: Any = None if IS_RELEASE else engine.FastState(state)
    began = process_time()
    if IS_RELEASE:
        for _ in range(count):
            engine.GameState().CopyFrom(state)
    else:
        for _ in range(count):
            fast.clone()
    return count, process_time() - began


def bot_games(spec: str, players: int, seed: int) -> tuple[float, str]:
    """Seats' games a CPU hour, from one game under revision 1, which the release knows too."""
    state = engine.new_game(players, seed, "house" if IS_RELEASE else "house,revision=1")
    bots = [load_bot(spec)() for _ in range(players)]
    for seat, bot in enumerate(bots):
        bot.on_start(seat, seed + seat)
    spent, digest = 0.0, hashlib.sha256()
    while not engine.is_over(state):
        seat = engine.to_act(state)
        view, legal = engine.view(state, seat), engine.legal_actions(state)
        began = process_time()
        action = bots[seat].choose(view, legal)
        spent += process_time() - began
        digest.update(action.SerializeToString())
        engine.apply(state, action)
    return 3600 * players / spent, digest.hexdigest()


def rate(batch: Batch, rng: random.Random, seconds: float) -> float:
    done, spent = 0, 0.0
    while spent < seconds:
        more, cost = batch(rng)
        done, spent = done + more, spent + cost
    return done / spent


def main() -> None:
    strong = partial(one_of, itertools.cycle(pickle.loads(Path(sys.argv[1]).read_bytes())))
    batches: dict[str, Batch] = {
        "messages": partial(message_decisions, new_game),
        "decisions": partial(message_decisions, new_game) if IS_RELEASE else fast_decisions,
        "chess": chess_decisions,
        "playouts": partial(playouts, new_game),
        "strong-playouts": partial(playouts, strong),
        "quick-playouts": quick_playouts,
        "clones": partial(clones, strong),
    }
    rng = random.Random(1)
    print(not IS_RELEASE and engine.is_compiled(), flush=True)
    for line in sys.stdin:
        name, *numbers = line.split()
        if name in batches:
            print(rate(batches[name], rng, float(numbers[0])), flush=True)
        else:
            print(*bot_games(name, *map(int, numbers)), flush=True)


if __name__ == "__main__":
    main()
