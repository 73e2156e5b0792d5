"""Games of self-play, kept as each seat's positions between its turns."""

from bisect import insort
from random import Random
from typing import NamedTuple

import seti_engine as engine
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots.evaluation import Weights
from seti_bots.evaluation.pieces import CATALOG
from seti_bots.planning.careful_bot import CarefulBot
from seti_engine import GameState

_GIFT_CHANCE = 0.12
_GIFTS = ("credits", "energy", "publicity", "data", "cards")
_MAY_BE_LOST = _GIFTS[:3]
_LIMITS = {"publicity": CATALOG.figures.publicity_limit, "data": CATALOG.figures.data_limit}
_WEIGHT_NOISE = 0.1


class Position(NamedTuple):
    state: bytes
    passing: bool = False
    """The seat is about to pass."""
    disturbed: bool = False
    """It differs from the one before by a gift or a loss, not by play."""


class SelfPlayGame(NamedTuple):
    positions: list[list[Position]]
    """By seat. The last of each is the game's end."""
    scores: list[int]


def self_play(weights: Weights, seed: int) -> SelfPlayGame:
    """Play one game, under either preset.

    Resources come and go at random, and each seat's weights are a little off. So the games show
    what a thing is worth, and not only which things come together in this way of playing.
    """
    rng = Random(f"tuning {seed}")
    players = rng.choice((2, 3, 4, 4, 4, 4, 4, 4))
    rules = rng.choice(("publisher", "house"))
    state = engine.new_game(players=players, seed=rng.randbytes(32), rules=rules)
    bots = [CarefulBot(_blurred(weights, rng)) for _ in range(players)]
    for seat, bot in enumerate(bots):
        bot.on_start(seat, rng.getrandbits(48))
    positions: list[list[Position]] = [[] for _ in bots]
    table, turn, between = state.table, 0, False
    while not table.over:
        seat = table.prompt.seat
        if table.prompt.kind == PROMPT_KIND_MAIN_ACTION and table.turn.number != turn:
            turn, between = table.turn.number, not positions[seat] or positions[seat][-1].passing
            if between:
                positions[seat].append(Position(state.SerializeToString()))
            if rng.random() < _GIFT_CHANCE:
                if not between:
                    positions[seat].append(Position(state.SerializeToString()))
                _disturb(state, seat, rng)
                positions[seat].append(Position(state.SerializeToString(), disturbed=True))
        action = bots[seat].choose(engine.view(state, seat), engine.legal_actions(state))
        if action.HasField("pass_round") or action.HasField("end_turn"):
            passing = action.HasField("pass_round")
            positions[seat].append(Position(state.SerializeToString(), passing))
        engine.apply(state, action)
    for each in positions:
        each.append(Position(state.SerializeToString()))
    return SelfPlayGame(positions, engine.scores(state))


def _blurred(weights: Weights, rng: Random) -> Weights:
    """Techs and gold tiles are blurred most, or one that starts out underrated is never tried."""
    blurred = {}
    for name, row in weights.by_name.items():
        factor = rng.gauss(1, _WEIGHT_NOISE / 2)
        if name.startswith(("tech_", "gold_side_", "income_")):
            factor = rng.gauss(1, _WEIGHT_NOISE * 2)
        blurred[name] = [weight * factor for weight in row]
    return Weights(blurred)


def _disturb(state: GameState, seat: int, rng: Random) -> None:
    player, gift, count = state.table.players[seat], rng.choice(_GIFTS), rng.choice((1, 2))
    if gift == "cards":
        for _ in range(min(count, state.table.deck_size)):
            insort(state.secrets[seat].hand, state.hidden.deck.pop())
            state.table.deck_size -= 1
            player.hand_size += 1
        return
    lost = gift in _MAY_BE_LOST and rng.random() < 0.7
    held = max(0, getattr(player, gift) + (-count if lost else count))
    setattr(player, gift, min(held, _LIMITS.get(gift, held)))
