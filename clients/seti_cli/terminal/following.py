"""Following a game from one seat, or as a spectator: its latest position, and its story so far."""

import time
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import Catalog
from seti.v1.game_pb2 import Game, SeatStatus
from seti.v1.game_service_pb2 import Update
from seti_cli.drawing.scene import Scene, marker
from seti_engine import Event
from seti_text.prose import printable
from seti_text.sentences import paragraph

# The layout tells these, the drawing of the row, and the story's own sentences.
_UNTOLD = ("round_started", "turn_started", "card_turned_up", "seat_out")
_OUT = {
    SeatStatus.SEAT_STATUS_RESIGNED: "resigned",
    SeatStatus.SEAT_STATUS_TIMED_OUT: "timed out",
    SeatStatus.SEAT_STATUS_FORFEITED: "forfeited",
}


class Following:
    """Takes in a stream's updates, and keeps what a screen needs of them."""

    def __init__(self, catalog: Catalog, names: Sequence[str] = ()) -> None:
        """`catalog` is the server's. `names` replace those that the server knows the seats by."""
        self.game = Game()
        self.update = Update()
        self.story: list[Event | str] = []
        """Every event so far, with a sentence wherever a seat went out."""
        self.catalog = catalog
        self._own_names = names
        self._heard_at = 0.0

    def hear(self, update: Update) -> None:
        if update.HasField("game"):
            before = self._notes()
            self.game = update.game
            self.story += [
                f"{printable(self.names[seat])} has {note}, and an autopilot passes for that seat."
                for seat, note in self._notes().items()
                if seat not in before
            ]
        self.story += update.events
        self.update = update
        self._heard_at = time.monotonic()

    @property
    def names(self) -> Sequence[str]:
        return self._own_names or distinct([seat.name for seat in self.game.seats])

    @property
    def scene(self) -> Scene:
        """The latest position, with the running clock brought up to date."""
        view = self.update.view
        clocks = [milliseconds / 1000 for milliseconds in self.update.clocks_ms]
        if clocks and view.table.HasField("prompt"):
            clocks[view.table.prompt.seat] -= time.monotonic() - self._heard_at
        for seat, holder in enumerate(self.game.seats):
            if clocks and holder.built_in_bot:
                clocks[seat] = float("inf")
        return Scene(view, self.names, self.catalog, clocks, self._notes(), self.game.results)

    def tell(self, start: int = 0, end: int | None = None) -> Group:
        """Part of the story in sentences: a paragraph for each turn, beside its seat's marker."""
        names = [printable(name) for name in self.names]
        earlier = (e for e in reversed(self.story[:start]) if _begins_turn(e))
        seat = next((event.seat for event in earlier if isinstance(event, Event)), None)
        parts: list[RenderableType] = []
        for passage in _passages(self.story[start:end]):
            if isinstance(passage, str):
                parts.append(Text(passage, "bold"))
                continue
            first = passage[0]
            if first.HasField("round_started"):
                parts.append(Text(f"Round {first.round_started.round} begins.", "bold"))
            if _begins_turn(first):
                seat = first.seat
            told = [event for event in passage if event.WhichOneof("kind") not in _UNTOLD]
            if text := paragraph(told, names):
                parts.append(_beside_marker(seat, text))
        return Group(*parts)

    def turns_back(self, count: int) -> int:
        """Where in the story the last `count` turns begin."""
        starts = [index for index, entry in enumerate(self.story) if _begins_turn(entry)]
        return starts[-count] if len(starts) > count else 0

    def _notes(self) -> dict[int, str]:
        seats = enumerate(self.game.seats)
        return {seat: _OUT[holder.status] for seat, holder in seats if holder.status in _OUT}


def distinct(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart as tournaments do: greedy, greedy#2."""
    repeats = [names[:index].count(name) for index, name in enumerate(names)]
    return [f"{name}#{n + 1}" if n else name for name, n in zip(names, repeats, strict=True)]


def _begins_turn(entry: Event | str) -> bool:
    return isinstance(entry, Event) and entry.HasField("turn_started")


def _passages(story: Sequence[Event | str]) -> Iterator[list[Event] | str]:
    """Split the story where a turn or a round begins, and around its own sentences."""
    passage: list[Event] = []
    for entry in story:
        if passage and (
            isinstance(entry, str) or _begins_turn(entry) or entry.HasField("round_started")
        ):
            yield passage
            passage = []
        if isinstance(entry, str):
            yield entry
        else:
            passage.append(entry)
    if passage:
        yield passage


def _beside_marker(seat: int | None, text: str) -> Table:
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(width=1)
    grid.add_column(overflow="fold")
    grid.add_row("" if seat is None else marker(seat), Text(text))
    return grid
