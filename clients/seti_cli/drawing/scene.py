"""All that a drawing needs: a view, who is playing, the catalog and the facts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rich.text import Text

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti.v1.catalog_pb2 import CardInfo, Catalog, StarInfo, TechInfo
from seti.v1.facts_pb2 import Facts, SeatFacts
from seti.v1.record_pb2 import SeatResult
from seti.v1.state_pb2 import Table, View
from seti_text.labels import Labels
from seti_text.lookup import CatalogIndex, catalog_index, facts_of
from seti_text.names import colour_name, trace_name
from seti_text.prose import printable

SEAT_LETTERS = "ABCD"
SEAT_COLOURS = ("cyan", "green", "magenta", "dark_orange")
# Black, which may not show, keeps the terminal's own colour.
_SECTOR_STYLES: dict[int, str] = {
    parts.SECTOR_COLOUR_YELLOW: "yellow",
    parts.SECTOR_COLOUR_RED: "red",
    parts.SECTOR_COLOUR_BLUE: "bright_blue",
}
_TRACE_STYLES: dict[int, str] = {
    parts.TRACE_COLOUR_PINK: "hot_pink",
    parts.TRACE_COLOUR_YELLOW: "yellow",
    parts.TRACE_COLOUR_BLUE: "bright_blue",
}
_NAME_WIDTH = 18


@dataclass(frozen=True)
class Scene:
    """A position as one seat or a spectator sees it."""

    view: View
    names: Sequence[str]
    """By seat, as the players wrote them."""
    server_catalog: Catalog | None = None
    """For a game whose rules are newer than this version's."""
    clocks: Sequence[float] = ()
    """Seconds left by seat, infinite for one without a clock. Empty in an untimed game."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """Why each seat that is out is so, such as "resigned"."""
    results: Sequence[SeatResult] = ()
    """By seat, once the game has finished."""
    numbered: Sequence[engine.Action] = ()
    """The actions that this turn's menus have numbered so far, from 1."""

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def seat(self) -> int | None:
        """Whose view it is. None for a spectator."""
        return self.view.seat if self.view.HasField("seat") else None

    @property
    def is_solo(self) -> bool:
        return self.table.HasField("solo")

    def is_rival(self, seat: int) -> bool:
        return self.is_solo and seat == engine.RIVAL_SEAT

    @cached_property
    def index(self) -> CatalogIndex:
        if self.server_catalog and self.view.rules_revision > engine.RULES_REVISION:
            return CatalogIndex(self.server_catalog)
        return catalog_index(self.view.rules_revision)

    @property
    def catalog(self) -> Catalog:
        return self.index.catalog

    @cached_property
    def facts(self) -> Facts:
        """Empty if the game's rules are newer than this version's."""
        return facts_of(self.view)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.view, self.facts, self.index)

    def standing(self, seat: int) -> SeatFacts:
        return self.facts.seats[seat] if self.facts.seats else SeatFacts()

    def only_loses(self, action: engine.Action) -> bool:
        losing = (each.id for each in self.facts.actions if each.only_loses)
        return action in map(engine.action_of, losing)

    def card(self, card: int) -> CardInfo:
        return self.index.cards[card]

    def star(self, sector: int) -> StarInfo:
        return self.index.stars[self.table.sectors[sector].star]

    def tech(self, tech: int) -> TechInfo:
        return self.index.techs[tech]

    def player(self, seat: int, width: int = _NAME_WIDTH) -> Text:
        """A seat's marker and name, cut to `width` columns."""
        name = Text(printable(self.names[seat]), SEAT_COLOURS[seat])
        name.truncate(width - 2, overflow="ellipsis")
        return Text.assemble(marker(seat), " ", name)


def marker(seat: int, *, capsule: bool = False) -> Text:
    """The letter that stands for a seat's pieces: a small one for a sample capsule."""
    letter = SEAT_LETTERS[seat].lower() if capsule else SEAT_LETTERS[seat]
    return Text.assemble((letter, f"bold reverse {SEAT_COLOURS[seat]}"))


def markers(seats: Iterable[int]) -> Text:
    return Text().join(map(marker, seats))


def sector_colour(colour: int, text: str = "") -> Text:
    """The text, or else the colour's name, in a sector's colour."""
    return Text.assemble((text or colour_name(colour), _SECTOR_STYLES.get(colour, "")))


def trace_colour(colour: int, text: str = "") -> Text:
    """The text, or else the colour's name, in a life trace's colour."""
    return Text.assemble((text or trace_name(colour), _TRACE_STYLES.get(colour, "")))


def clock_text(seconds: float) -> str:
    if math.isinf(seconds):
        return ""
    minutes, rest = divmod(math.ceil(max(seconds, 0)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
