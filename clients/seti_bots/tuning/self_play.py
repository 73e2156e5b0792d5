"""Games of self-play, kept as the positions that each seat planned for."""

from bisect import insort
from random import Random
from typing import NamedTuple

import seti_engine as engine
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots.evaluation import Evaluation, Weights
from seti_bots.evaluation.pieces import CATALOG
from seti_bots.evaluation.position import Reading
from seti_bots.greedy import GreedyBot
from seti_bots.planning.actions import END_TURN, PASS
from seti_bots.planning.planning_bot import Plan
from seti_engine import FastState, GameState

_TABLES = (1, 1, 1, 1, 2, 2, 2, 3, 4, 4, 4, 4)
"""The numbers of players, as often as each is drawn."""
_STARS = (1, 2, 3, 4, 4, 5, 5, 5, 5)
_GIFT_CHANCE = 0.08
_GIFTS = ("credits", "energy", "publicity", "data", "cards")
_MAY_BE_LOST = _GIFTS[:3]
_LIMITS = {"publicity": CATALOG.figures.publicity_limit, "data": CATALOG.figures.data_limit}
_BLURRED = ("tech_", "gold_side_", "income_", "probe", "data_", "publicity", "sector_")
_WEIGHT_NOISE = 0.1


class Position(NamedTuple):
    reading: Reading
    disturbed: bool = False
    """It differs from the one before by a gift or a loss, not by play."""


class SelfPlayGame(NamedTuple):
    positions: list[list[Position]]
    """By seat. The last of each is the game's end."""
    scores: list[int]


def self_play(weights: Weights, seed: str) -> SelfPlayGame:
    """Play one game, solo or not, under either preset.

    Resources come and go at random, and each seat's weights are a little off. So the games show
    what a thing is worth, and not only which things come together in this way of playing.

    For speed the seats plan on the real state. Their evaluation reads none of its secrets.
    """
    rng = Random(f"tuning {seed}")
    players = rng.choice(_TABLES)
    rules = engine.parse_rules(rng.choice(("publisher", "publisher", "house")))
    if players == 1:
        rules = engine.with_solo(rules, rng.choice(_STARS))
    state = FastState(engine.new_game(players=players, seed=rng.randbytes(32), rules=rules))
    bots = [GreedyBot() for _ in range(players)]
    for bot in bots:
        bot.weights = _blurred(weights, rng)
        bot.tries_wanted_techs = False  # The shipped weights were learned so.
    positions: list[list[Position]] = [[] for _ in bots]

    def reading(seat: int) -> Reading:
        return Evaluation(state, seat, weights).read(state)

    while not state.is_over():
        seat = state.to_act()
        if state.table.prompt.kind == PROMPT_KIND_MAIN_ACTION and rng.random() < _GIFT_CHANCE:
            positions[seat].append(Position(reading(seat)))
            state = FastState(_disturbed(state.to_state(), seat, rng))
            positions[seat].append(Position(reading(seat), disturbed=True))
        plan = bots[seat].plan(state)
        if outcome := _outcome(plan):
            positions[seat].append(Position(outcome))
        _follow(plan, state)
    for seat, each in enumerate(positions):
        each.append(Position(reading(seat)))
    return SelfPlayGame(positions, state.scores()[:players])


def _outcome(plan: Plan) -> Reading | None:
    """The position by which the plan was chosen, if it reaches the end of a turn."""
    line, evaluation = plan.start, plan.evaluation
    for action in plan.actions:
        if action in (END_TURN, PASS):
            return evaluation.read(line.state, passing=action == PASS)
        line = line.then(action, evaluation.seat)
    table = line.state.table
    turn_ended = table.turn.number != plan.start.state.table.turn.number
    goes_on = table.round == evaluation.round and not table.players[evaluation.seat].passed
    return evaluation.read(line.state) if turn_ended and goes_on else None


def _follow(plan: Plan, state: FastState) -> None:
    """Until the turn ends, a card turns up, or another seat has a say."""
    seat, seen = plan.evaluation.seat, plan.evaluation.seen
    for action in plan.actions:
        state.apply(action)
        if action == END_TURN or state.is_over() or state.to_act() != seat:
            return
        if state.table.turn.number != plan.start.state.table.turn.number:
            return
        if not seen.issuperset([*state.secrets(seat).hand, *state.secrets(seat).offer]):
            return


def _blurred(weights: Weights, rng: Random) -> Weights:
    """Otherwise a tech or a way of playing that starts out underrated is never tried."""
    blurred = dict(weights.by_name)
    for name, row in weights.by_name.items():
        if name.startswith(_BLURRED):
            factor = rng.gauss(1, _WEIGHT_NOISE)
            blurred[name] = [weight * factor for weight in row]
    return Weights(blurred, weights.network)


def _disturbed(state: GameState, seat: int, rng: Random) -> GameState:
    player, gift, count = state.table.players[seat], rng.choice(_GIFTS), rng.choice((1, 2))
    if gift == "cards":
        for _ in range(min(count, state.table.deck_size)):
            insort(state.secrets[seat].hand, state.hidden.deck.pop())
            state.table.deck_size -= 1
            player.hand_size += 1
    else:
        lost = gift in _MAY_BE_LOST and rng.random() < 0.7
        held = max(0, getattr(player, gift) + (-count if lost else count))
        setattr(player, gift, min(held, _LIMITS.get(gift, held)))
    return state
