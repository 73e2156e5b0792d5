"""Positions that together show every kind of decision, action and event."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import seti_engine as engine
from seti.v1.components_pb2 import BODY_EARTH, BODY_JUPITER
from seti.v1.state_pb2 import PromptKind

SEAT = 0
PLAYERS = 3
SOLO_ONLY = {"PROMPT_KIND_TASK", "mark_task"}
"""A client meets these only if it asks for a solo game."""

_MOST_GAMES = 200
# These games have everything between them. Others follow only if the rules change that.
_FIRST_SEEDS = (0, 1, 2, 3, 18, 20, 51)
_TURNS_A_ROUND = 25


class SamplePosition(NamedTuple):
    """One decision, and the events that led to it."""

    view: engine.View
    actions: list[engine.Action]
    events: list[engine.Event]


@cache
def sample_positions() -> tuple[SamplePosition, ...]:
    """No one game has them all, since it has two of the five species, so they come from many."""
    missing = set(PromptKind.keys()[1:])
    missing |= {field.name for field in engine.Action.DESCRIPTOR.oneofs_by_name["kind"].fields}
    missing -= SOLO_ONLY
    samples = []
    for seed in dict.fromkeys([*_FIRST_SEEDS, *range(_MOST_GAMES)]):
        for state, actions, events in _game_with_plenty(seed):
            found = {PromptKind.Name(state.table.prompt.kind)}
            found.update(str(action.WhichOneof("kind")) for action in actions)
            if found & missing:
                missing -= found
                samples.append(SamplePosition(engine.view(state, SEAT), actions, events))
            if not missing:
                return tuple(samples)
    raise RuntimeError(f"no sample position has {', '.join(sorted(missing))}")


def _game_with_plenty(
    seed: int,
) -> Iterator[tuple[engine.GameState, list[engine.Action], list[engine.Event]]]:
    """The seat's decisions in a game in which it can afford everything, and so meets everything."""
    rng = random.Random(seed)
    state = engine.new_game(players=PLAYERS, seed=seed)
    events: list[engine.Event] = []
    while not engine.is_over(state):
        if engine.to_act(state) != SEAT:
            events += engine.events_for(engine.apply(state, engine.autopilot(state)), SEAT)
            continue
        table = state.table
        if table.prompt.kind == PromptKind.PROMPT_KIND_MAIN_ACTION and not table.turn.decisions:
            player = table.players[SEAT]
            player.credits = player.energy = 6
            player.publicity = max(player.publicity, 6)
            _shorten_journeys(state)
        actions = list(engine.legal_actions(state))
        yield state, actions, events
        may_pass = table.turn.number >= _TURNS_A_ROUND * table.round
        events = engine.events_for(engine.apply(state, _pick(actions, may_pass, rng)), SEAT)


def _shorten_journeys(state: engine.GameState) -> None:
    """Moving at random, the seat would hardly ever collect a sample, or bring one home."""
    player, spaces = state.table.players[SEAT], list(engine.view(state, SEAT).spaces)
    if state.table.HasField("mascamites"):
        player.probes[:] = [spaces.index(BODY_JUPITER)]
    for capsule in player.capsules:
        capsule.space = spaces.index(BODY_EARTH)


def _pick(actions: Sequence[engine.Action], may_pass: bool, rng: random.Random) -> engine.Action:
    # By kind first, or the many moves and exchanges would crowd out all else.
    by_kind: dict[str, list[engine.Action]] = {}
    for action in actions:
        by_kind.setdefault(str(action.WhichOneof("kind")), []).append(action)
    if "pass_round" in by_kind and may_pass:
        return by_kind["pass_round"][0]
    wanted = [kind for kind in by_kind if kind not in ("pass_round", "use_corner")] or [*by_kind]
    weights = [6 if kind == "play_card" else 1 for kind in wanted]
    return rng.choice(by_kind[rng.choices(wanted, weights)[0]])
