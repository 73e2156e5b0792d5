"""Terms, which are the named amounts that describe a position, and weighing them."""

from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from seti_bots.evaluation.network import scaled

Terms: TypeAlias = list[tuple[str, float]]

STAGES: Final = 6
"""A term has a weight for the start of each of the five rounds, and one for the game's end."""

POINTS: Final = "points"
"""The one term that is never tuned: what the seat would score if the game ended now."""

_FIXED: Final = ("round", "passed", "income_", "kept_", "credit", "energy", "no_", "can_", "rival")


def is_fixed(name: str) -> bool:
    """Whether a term keeps one weight through a round. The others slide towards the next one's."""
    return name.startswith(_FIXED)


def is_for_one_card(name: str) -> bool:
    return name[-3:].isdigit()


class Weight:
    """One term's weights in one round."""

    def __init__(self, now: float, later: float, packed: int) -> None:
        self.now = now
        self.later = later
        self.packed = packed
        """For the network."""
        self.packed_one = scaled(packed, 1)
        """Most amounts are 1, and multiplying so long a number is slow."""


@mypyc_attr(acyclic=True)
class Sums:
    """Some terms, weighed."""

    def __init__(self, terms: Terms, weights: dict[str, Weight]) -> None:
        points = now = later = 0.0
        packed = 0
        for name, amount in terms:
            if not amount:
                continue
            weight = weights.get(name)
            if weight is not None:
                now += weight.now * amount
                later += weight.later * amount
                packed += weight.packed_one if amount == 1 else scaled(weight.packed, amount)
            elif name == POINTS:
                points += amount
        self.points: float = points
        """The sure points among them."""
        self.now: float = now
        """The rest, by the weights for this round's start."""
        self.later: float = later
        """The rest, by the weights for its end."""
        self.packed: int = packed
        """What they add to the network's units."""
