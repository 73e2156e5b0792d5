"""What a search bot needs, on a FastState: whole turns, an evaluation and quick playouts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, SupportsIndex

from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_bots.evaluation import Evaluation
from seti_bots.greedy import GreedyBot
from seti_bots.planning.lines import Line
from seti_bots.planning.turns import planner_for
from seti_bots.playouts.policy import Policy
from seti_engine import RIVAL_SEAT, FastState, SetiError


class RandomSource(Protocol):
    """Python's or NumPy's."""

    def random(self) -> float: ...


@dataclass(frozen=True)
class CandidateTurn:
    ids: tuple[int, ...]
    """The seat's actions, until it ends the turn or passes, or another seat must decide."""
    state: FastState
    """The game after them."""
    value: float
    """The estimate for the seat if it plays this turn, on the scale of `evaluate`."""


def candidate_turns(state: FastState) -> list[CandidateTurn]:
    """The turns worth trying for the seat to act, the best first. The state is left alone.

    At any decision but that of a main action there is one: the way that `greedy` would go on.
    """
    planner, start = planner_for(_checked(state), state.to_act())
    if state.table.prompt.kind != PROMPT_KIND_MAIN_ACTION:
        line = GreedyBot().plan_decision(planner, start)
        return [_played(state, line, planner.value(line))]
    start = planner.begin(start)
    found = planner.turns(start, exchanging=True) or planner.turns_after_free_actions(start)
    turns = [_played(state, planner.end(t.outcome), planner.value(t.outcome)) for t in found]
    turns.append(_played(state, planner.pass_round(start), planner.value_of_passing(start)))
    turns.sort(key=lambda turn: -turn.value)
    # Plans that differ only after another seat's decision are one candidate.
    distinct: dict[tuple[int, ...], CandidateTurn] = {}
    return [turn for turn in turns if distinct.setdefault(turn.ids, turn) is turn]


def evaluate(state: FastState, seat: SupportsIndex) -> float:
    """The built-in bots' estimate of a seat's final score, from what that seat can see.

    In a solo game, it estimates the seat's final lead over the rival.
    """
    _checked(state).secrets(seat)  # Refuses a seat that the game lacks.
    number = seat.__index__()
    is_solo = state.table.rules.solo
    if is_solo and number == RIVAL_SEAT:
        raise SetiError("the rival has no evaluation: use state.projected_scores()")
    if not state.is_over():
        return Evaluation(state, number).value(state)
    scores = state.scores()
    return scores[number] - (scores[RIVAL_SEAT] if is_solo else 0)


def quick_action(state: FastState, rng: RandomSource | None = None) -> int:
    """The id of the quick policy's action for the seat to act. `rng` varies its close choices."""
    return Policy(_random_of(rng)).choose(_checked(state))


def quick_playout(state: FastState, rng: RandomSource | None = None) -> list[int]:
    """Play this game to its end, with the quick policy in every seat. Returns the scores."""
    Policy(_random_of(rng)).play_out(_checked(state))
    return state.scores()


def _played(state: FastState, line: Line, value: float) -> CandidateTurn:
    """A line is planned as if the others had passed, so it is played again where they have not."""
    after, seat, turn = state.clone(), state.to_act(), state.table.turn.number
    ids = []
    for action in line.actions:
        goes_on = after.table.prompt.seat == seat and after.table.turn.number == turn
        if not (goes_on and action in after.legal_ids()):
            break
        after.apply(action)
        ids.append(action)
    return CandidateTurn(tuple(ids), after, value)


def _checked(state: object) -> FastState:
    if not isinstance(state, FastState):
        raise SetiError(
            f"expected a FastState, not {type(state).__name__}. Make one with FastState(state),"
            " or from a view with FastState.sample(view, rng)."
        )
    return state


def _random_of(rng: RandomSource | None) -> Callable[[], float] | None:
    if rng is not None and (isinstance(rng, type) or not hasattr(rng, "random")):
        raise SetiError(f"expected a random.Random or a NumPy generator, not {type(rng).__name__}")
    return None if rng is None else rng.random
