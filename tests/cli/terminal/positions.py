"""Crowded positions to draw, from games whose players are given far more than the rules give."""

import io
import random

import seti_engine as engine
from seti_cli.drawing.scene import Scene
from seti_cli.drawing.screen import Screen

NAMES = ["Ada", "สมชาย ใจดี", "a name that is far too long for any column", "greedy"]
_EAGER = ("land", "orbit", "analyze", "place_data", "deliver", "complete_mission", "play_card")


def rich_game(seed, species, players=4):
    """Yield the state at each decision, and at the end."""
    rng = random.Random(seed)
    state = engine.new_game(players=players, seed=seed, species=engine.parse_species(species))
    for player in state.table.players:
        player.credits = player.energy = 30
    while not engine.is_over(state):
        yield state
        legal = list(engine.legal_actions(state))
        weights = [_weight(action.WhichOneof("kind")) for action in legal]
        engine.apply(state, rng.choices(legal, weights)[0])
    yield state


def _weight(kind):
    if kind in _EAGER:
        return 30
    return {"exchange": 0.02, "use_corner": 0.05, "pass_round": 0.5, "move": 1}.get(kind, 5)


def scene_of(state, seat, names=NAMES, **more):
    return Scene(engine.view(state, seat), names[: len(state.table.players)], **more)


def squeezed(text):
    return "".join(text.split())


def text_of(*drawings):
    file = io.StringIO()
    Screen(file).show(*drawings)
    return file.getvalue()
