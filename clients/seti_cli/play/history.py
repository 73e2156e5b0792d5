"""A game as one seat or a spectator has seen it: its latest position, and its log so far."""

import copy
import time
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from seti.v1.catalog_pb2 import Catalog
from seti.v1.game_pb2 import Game, SeatStatus
from seti.v1.game_service_pb2 import Update
from seti.v1.record_pb2 import SeatEnding
from seti_cli.drawing.scene import Scene, marker
from seti_engine import Action, Draft, Event
from seti_text import event_text
from seti_text.endings import ending_text
from seti_text.language import N_, _
from seti_text.names import spoken_names
from seti_text.prose import printable
from seti_text.sentences import paragraph

# How many turns are told to someone who comes to a game that has begun.
TURNS_RECALLED = 5
# The layout tells these, the drawing of the row, and the log's own sentences.
_UNTOLD = ("round_started", "turn_started", "card_turned_up", "seat_out")
_OUT = {
    SeatStatus.SEAT_STATUS_RESIGNED: (
        SeatEnding.SEAT_ENDING_RESIGNED,
        N_("{player} has resigned, and an autopilot passes for that seat."),
    ),
    SeatStatus.SEAT_STATUS_TIMED_OUT: (
        SeatEnding.SEAT_ENDING_TIMED_OUT,
        N_("{player} has timed out, and an autopilot passes for that seat."),
    ),
    SeatStatus.SEAT_STATUS_FORFEITED: (
        SeatEnding.SEAT_ENDING_FORFEITED,
        N_("{player} has forfeited, and an autopilot passes for that seat."),
    ),
}


class GameHistory:
    """Takes in a stream's updates, and keeps what a screen needs of them."""

    def __init__(self, catalog: Catalog, names: Sequence[str] = ()) -> None:
        """`catalog` is the server's. `names` replace those that the server knows the seats by."""
        self.game = Game()
        self.update = Update()
        self.log: list[Event | str] = []
        """Every event so far, with a sentence wherever a seat went out."""
        self.catalog = catalog
        self.numbered: list[Action] = []
        """The actions that this turn's menus have numbered, where numbers last for a turn."""
        self._own_names = names
        self._heard_at = 0.0
        self._drafted_events = 0

    def hear(self, update: Update) -> None:
        if update.HasField("game"):
            before = self._notes()
            self.game = update.game
            self.log += [
                _(_OUT[self.game.seats[seat].status][1], player=printable(self.names[seat]))
                for seat in self._notes()
                if seat not in before
            ]
        for event in update.events:
            if self._drafted_events and not event.HasField("seat_out"):
                self._drafted_events -= 1
            else:
                self.log.append(event)
        self.update = update
        self._heard_at = time.monotonic()

    def with_draft(self, draft: Draft, start: int) -> "GameHistory":
        """A copy in which a draft has been played. It began when the log had `start` entries."""
        drafted = copy.copy(self)
        drafted.log = [*self.log[:start], *draft.events, *self.log[start:]]
        drafted.update = Update(
            seat=self.update.seat,
            view=draft.view,
            legal_actions=draft.legal_actions,
            clocks_ms=self.update.clocks_ms,
        )
        return drafted

    def keep_draft(self, draft: Draft, start: int) -> None:
        """For a draft that is submitted: its events stay where they were told, and come once."""
        self.log[start:start] = draft.events
        self._drafted_events = len(draft.events)

    @property
    def names(self) -> Sequence[str]:
        names = self._own_names or distinct([seat.name for seat in self.game.seats])
        return spoken_names(names, self.game.settings.rules)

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
        results = self.game.results
        return Scene(view, self.names, self.catalog, clocks, self._notes(), results, self.numbered)

    def tell(self, start: int = 0, end: int | None = None) -> Group:
        """Part of the log in sentences: a paragraph for each turn, beside its seat's marker."""
        names = [printable(name) for name in self.names]
        earlier = (e for e in reversed(self.log[:start]) if _begins_turn(e))
        seat = next((event.seat for event in earlier if isinstance(event, Event)), None)
        parts: list[RenderableType] = []
        for passage in _passages(self.log[start:end]):
            if isinstance(passage, str):
                parts.append(Text(passage, "bold"))
                continue
            first = passage[0]
            if first.HasField("round_started"):
                parts.append(Text(event_text(first, names), "bold"))
            if _begins_turn(first):
                seat = first.seat
            told = [event for event in passage if event.WhichOneof("kind") not in _UNTOLD]
            if text := paragraph(told, names):
                parts.append(_beside_marker(seat, text))
        return Group(*parts)

    def turns_back(self, count: int) -> int:
        """Where in the log the last `count` turns begin."""
        starts = [index for index, entry in enumerate(self.log) if _begins_turn(entry)]
        return starts[-count] if len(starts) > count else 0

    def _notes(self) -> dict[int, str]:
        seats = enumerate(self.game.seats)
        return {seat: ending_text(_OUT[it.status][0]) for seat, it in seats if it.status in _OUT}


def distinct(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart as tournaments do: greedy, greedy#2."""
    repeats = [names[:index].count(name) for index, name in enumerate(names)]
    return [f"{name}#{n + 1}" if n else name for name, n in zip(names, repeats, strict=True)]


def _begins_turn(entry: Event | str) -> bool:
    return isinstance(entry, Event) and entry.HasField("turn_started")


def _passages(log: Sequence[Event | str]) -> Iterator[list[Event] | str]:
    """Split the log where a turn or a round begins, and around its own sentences."""
    passage: list[Event] = []
    for entry in log:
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
