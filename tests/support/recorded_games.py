"""Seeded games for tests of records and of the text of actions."""

import random
from functools import cache

import seti_engine as engine
from seti_records import Record, build_record

NAMES = ("Ada", "Bea", "Carl", "Dee")
SALT = b"sixteen bytes..."

# Uniform play passes at once and trades everything away, and so sees little of the game.
_WEIGHTS = {
    "pass_round": 0.01,
    "exchange": 0.01,
    "skip": 0.2,
    "use_corner": 0.1,
    "buy_card": 0.03,
    "move": 0.4,
    "orbit": 15,
    "land": 30,
    "analyze": 30,
    "research": 10,
    "place_data": 10,
    "complete_mission": 30,
    "deliver": 30,
}


def busy_choice(legal, rng):
    actions = list(legal)
    weights = [_WEIGHTS.get(action.WhichOneof("kind"), 1) for action in actions]
    return rng.choices(actions, weights)[0]


def play_out(state, seed):
    """Finish the game, and yield each action with its events."""
    rng = random.Random(seed)
    while not engine.is_over(state):
        action = busy_choice(engine.legal_actions(state), rng)
        yield action, engine.apply(state, action)


@cache
def _recorded(seed, players, rules, species):
    state = engine.new_game(players=players, seed=seed, rules=rules, species=species)
    actions = [action for action, _ in play_out(state, seed)]
    record = build_record(
        names=NAMES[:players], seed=seed, decisions=actions, rules=rules, species=species, salt=SALT
    )
    return record.SerializeToString()


def recorded_game(seed=1, players=2, rules="house", species=None):
    """A record of its caller's own, to alter at will."""
    return Record.FromString(_recorded(seed, players, rules, species))
