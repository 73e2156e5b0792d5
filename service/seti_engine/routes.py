"""The best way of each probe and capsule to each space, found by making the moves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count

from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Amount
from seti.v1.facts_pb2 import Route
from seti.v1.state_pb2 import View
from seti_engine.drafts import Attempt, imagined, is_to_act
from seti_engine.game import enums as e
from seti_engine.game import flow
from seti_engine.game.actions import Option
from seti_engine.game.core import Context
from seti_engine.previews import cost_info, gains


def routes(view: View) -> list[Route]:
    """For each of the viewer's pieces, the best route to each space that it can pay for now.

    The best costs the least, and of those gains the most. The list has the cheapest first.
    It is empty unless the viewer may move.
    """
    if not is_to_act(view):
        return []
    game = imagined(view)
    moves = (option for option in flow.legal_options(game) if option.kind == e.MOVE)
    pieces = dict.fromkeys((move.capsule, move.from_space) for move in moves)
    paths = [path for piece in pieces for path in _best_paths(game, *piece)]
    return [path.route() for path in sorted(paths, key=_Path.rank)]


@dataclass(frozen=True)
class _Path:
    game: Context | None
    """After its moves, with every decision on the way declined. None if no move can follow."""
    moves: tuple[Option, ...] = ()
    cost: Counter[e.Resource] = field(default_factory=Counter)
    gain: Counter[e.Resource] = field(default_factory=Counter)
    decision_spaces: tuple[int, ...] = ()
    ends_draft: bool = False

    def rank(self) -> tuple[int, int, int, int]:
        # A decision on the way is an offer, such as a mission's space, so it counts in favour.
        return self.cost.total(), -self.gain.total(), -len(self.decision_spaces), len(self.moves)

    def route(self) -> Route:
        spaces = [move.to_space for move in self.moves]
        unbroken = spaces.index(self.decision_spaces[0]) + 1 if self.decision_spaces else None
        return Route(
            capsule=self.moves[0].capsule,
            from_space=self.moves[0].from_space,
            to_space=spaces[-1],
            spaces=spaces,
            actions=[Action.FromString(move.encoded) for move in self.moves[:unbroken]],
            cost=_amounts(self.cost),
            gain=_amounts(self.gain),
            decision_spaces=self.decision_spaces,
            ends_draft=self.ends_draft and not self.decision_spaces,
        )


def _best_paths(game: Context, capsule: int, start: int) -> Iterator[_Path]:
    """Dijkstra's search. Of equally cheap paths, one goes on for each state of the turn's cards."""
    order, first = count(), _Path(game)
    waiting = [(first.rank(), next(order), start, first)]
    least_cost: dict[int, int] = {}
    expanded: set[tuple[int, bytes]] = set()
    while waiting:
        (cost, *_), _, space, path = heappop(waiting)
        if space not in least_cost and path.moves:
            yield path
        if least_cost.setdefault(space, cost) < cost or path.game is None:
            continue
        key = (space, b"".join(effect.SerializeToString() for effect in path.game.turn.effects))
        if key in expanded:
            continue
        expanded.add(key)
        for move in game.actions.move[capsule][space]:
            if move.to_space not in least_cost and flow.is_legal(path.game, move):
                longer = _extended(path, path.game, move)
                heappush(waiting, (longer.rank(), next(order), move.to_space, longer))


def _extended(path: _Path, before: Context, move: Option) -> _Path:
    attempt = Attempt(before, move)
    after = attempt.after
    longer = _Path(
        after,
        (*path.moves, move),
        path.cost + _totals(cost_info(before, move)),
        path.gain + _totals(gains(attempt.events, before.seat, after)),
        path.decision_spaces,
        attempt.ends_draft,
    )
    if not attempt.ends_draft and _is_interrupted(after):
        longer = replace(longer, decision_spaces=(*path.decision_spaces, move.to_space))
    while not attempt.ends_draft and _is_interrupted(attempt.after):
        attempt = Attempt(attempt.after, attempt.after.actions.skip)
    return replace(longer, game=None if attempt.ends_draft else attempt.after)


def _is_interrupted(game: Context) -> bool:
    """What a move sets off is decided before any further free action, and may be declined."""
    return game.locked and game.actions.skip in flow.legal_options(game)


def _totals(amounts: list[Amount]) -> Counter[e.Resource]:
    return Counter({amount.resource: amount.count for amount in amounts})


def _amounts(totals: Counter[e.Resource]) -> list[Amount]:
    return [Amount(resource=resource, count=total) for resource, total in totals.items()]
