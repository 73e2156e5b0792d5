"""The numbers by which a menu's actions are chosen."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from seti_engine import Action

# The free actions, which follow the decision's own answers in this order.
_FREE = ("place_data", "complete_mission", "deliver", "move", "use_corner", "buy_card", "exchange")

Choice = tuple[int, Action]


def numbered(actions: Sequence[Action], earlier: Sequence[Action] = ()) -> list[Choice]:
    """The actions in the menu's order, with their numbers.

    Those of `earlier` keep their places in it as numbers, and the others get the next ones.
    """
    numbers = {action.SerializeToString(): number for number, action in enumerate(earlier, 1)}
    return [
        (numbers.setdefault(action.SerializeToString(), len(numbers) + 1), action)
        for action in sorted(actions, key=_place)
    ]


def is_free(action: Action) -> bool:
    return action.WhichOneof("kind") in _FREE


def ranges_text(numbers: Iterable[int]) -> str:
    """Such as `7-9,12`."""
    in_runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in in_runs]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _place(action: Action) -> int:
    kind = action.WhichOneof("kind")
    return _FREE.index(kind) + 1 if kind in _FREE else 0
