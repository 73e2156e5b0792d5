"""All that a drawing needs: a view, who is playing, and the catalog."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rich.text import Text

import seti_engine as engine
from seti.v1.catalog_pb2 import CardInfo, Catalog, StarInfo, TechInfo
from seti.v1.components_pb2 import SectorColour, TraceColour
from seti.v1.state_pb2 import Table, View
from seti_records.prose import printable

SEAT_LETTERS = "ABCD"
SEAT_COLOURS = ("cyan", "green", "magenta", "dark_orange")
_INKS = {"yellow": "yellow", "red": "red", "blue": "bright_blue", "pink": "hot_pink"}
_NAME_WIDTH = 18
_SHORTER = (
    ("you may tuck a card as income", "a tuck"),
    ("in the sector of", "at"),
    (r"a signal in a (\w+) sector", r"a \1 signal"),
    (r"(^|, )mark ", r"\1"),
    (r"1 '?[A-Z]\w+ card", "an alien card"),
)


@dataclass(frozen=True)
class Scene:
    """A position as one seat or a spectator sees it."""

    view: View
    names: Sequence[str]
    """By seat, as the players wrote them."""
    catalog: Catalog = field(default_factory=lambda: engine.catalog())
    clocks: Sequence[float] = ()
    """Seconds left by seat, infinite for one without a clock. Empty in an untimed game."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """Why each seat that is out is so, such as "resigned"."""

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def seat(self) -> int | None:
        """Whose view it is. None for a spectator."""
        return self.view.seat if self.view.HasField("seat") else None

    def card(self, card: int) -> CardInfo:
        return self._cards[card]

    def star(self, sector: int) -> StarInfo:
        star = self.table.sectors[sector].star
        return next(info for info in self.catalog.stars if info.star == star)

    def tech(self, tech: int) -> TechInfo:
        return next(info for info in self.catalog.techs if info.tech == tech)

    def player(self, seat: int, width: int = _NAME_WIDTH) -> Text:
        """A seat's marker and name, cut to `width` columns."""
        name = Text(printable(self.names[seat]), SEAT_COLOURS[seat])
        name.truncate(width - 2, overflow="ellipsis")
        return Text.assemble(marker(seat), " ", name)

    @cached_property
    def _cards(self) -> dict[int, CardInfo]:
        return {info.card: info for info in self.catalog.cards}


def marker(seat: int, *, capsule: bool = False) -> Text:
    """The letter that stands for a seat's pieces: a small one for a sample capsule."""
    letter = SEAT_LETTERS[seat].lower() if capsule else SEAT_LETTERS[seat]
    return Text.assemble((letter, f"bold reverse {SEAT_COLOURS[seat]}"))


def markers(seats: Iterable[int]) -> Text:
    return Text().join(map(marker, seats))


def sector_colour(colour: SectorColour.ValueType) -> str:
    return SectorColour.Name(colour).removeprefix("SECTOR_COLOUR_").lower()


def trace_colour(colour: TraceColour.ValueType) -> str:
    return TraceColour.Name(colour).removeprefix("TRACE_COLOUR_").lower()


def inked(text: str, colour: str) -> Text:
    """Text in one of the game's colours. Black, which may not show, keeps the usual one."""
    return Text.assemble((text, _INKS.get(colour, "")))


def brief(text: str) -> str:
    """The catalog's text, with points as the table shows them."""
    return re.sub(r"(?<=\d) points?\b", " vp", text)


def terse(reward: str) -> str:
    """A reward as a list of things, the way that a board prints it."""
    for wordy, short in _SHORTER:
        reward = re.sub(wordy, short, reward)
    return brief(reward)


def clock_text(seconds: float) -> str:
    if math.isinf(seconds):
        return ""
    minutes, rest = divmod(math.ceil(max(seconds, 0)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
