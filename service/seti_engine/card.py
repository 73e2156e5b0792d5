"""What a card declares. The declarations themselves are in cards/ and species/."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from seti.v1.components_pb2 import SPECIES_UNSPECIFIED
from seti_engine.pieces import Body, Resource, SectorColour, Species
from seti_engine.script import Effect

if TYPE_CHECKING:
    from seti_engine.game import Game
    from seti_engine.rules.resources import Gain

MAIN_DECK = range(1, 139)
ET = 200
"""The alien card ET.n has the number ET + n."""


def printed_id(number: int) -> str:
    return f"ET.{number - ET}" if number > ET else str(number)


@dataclass(frozen=True, slots=True)
class Count:
    """A number read off the table for the acting seat. Its text follows "for each"."""

    text: str
    of: Callable[[Game], int]
    volatile: bool = False
    """A free action could raise it."""


@dataclass(frozen=True, slots=True)
class Condition:
    """Holds once its progress reaches what is needed. Its text follows "if"."""

    text: str
    progress: Callable[[Game], int]
    needed: int = 1
    volatile: bool = False
    """A free action could make it hold."""

    def holds(self, game: Game) -> bool:
        return self.progress(game) >= self.needed


@dataclass(frozen=True, slots=True)
class Trigger:
    """What a mission's space waits for, as pairs of an OccurrenceKind and its detail."""

    text: str
    occurrences: frozenset[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class When:
    """A conditional mission."""

    condition: Condition
    reward: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Delivery:
    """A mission that a Mascamite capsule completes."""

    destination: Body
    reward: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Card:
    number: int
    name: str
    _: KW_ONLY
    cost: Gain
    corner: Gain
    sector: SectorColour
    income: Resource
    play: tuple[Effect, ...] = ()
    mission: When | Delivery | None = None
    spaces: tuple[tuple[Trigger, Effect], ...] = ()
    """The spaces of a triggered mission."""
    score: Count | None = None
    """What an end-game card scores. Its text stands alone."""
    arrival: tuple[Effect, ...] = ()
    """What a Centaurian message does when it arrives."""
    corner_points: int = 0
    species: Species = SPECIES_UNSPECIFIED


@dataclass(frozen=True, slots=True)
class ExertianCard:
    number: int
    name: str
    _: KW_ONLY
    danger: int
    points: int
    condition: Condition


CARDS: dict[int, Card] = {}
"""Every card that can be in a hand. `rules.playing.register` fills it."""
