"""The results of a tournament's games: a file with a line for each, read as they are needed."""

import io
import os
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pydantic import TypeAdapter, ValidationError

from seti_arena.results import GameResult, Thinking
from seti_arena.settings import TournamentSettings
from seti_records.soundness import MOST_SECONDS
from seti_text.names import POINT_SOURCES

JOURNAL = "journal.jsonl"
_LONGEST_LINE = 1 << 16
_MOST_POINTS = 10_000
_MISSING = -1
_RESULT_JSON = TypeAdapter(GameResult)


class Journal(Mapping[int, GameResult]):
    """By game number, and in that order. Memory holds only where each game's line starts.

    A line that is damaged is passed over, and of two lines for one game the later counts.
    """

    def __init__(self, settings: TournamentSettings, file: BinaryIO) -> None:
        self._file = file
        self._starts = array("q")
        self._count = 0
        self._ends_whole = True
        file.seek(0)
        for line in iter(partial(file.readline, _LONGEST_LINE), b""):
            self._ends_whole = line.endswith(b"\n")
            try:
                result = _RESULT_JSON.validate_json(line)
            except ValidationError:
                continue
            if _belongs(result, settings):
                self._note(result.number, file.tell() - len(line))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        return (number for number, start in enumerate(self._starts) if start != _MISSING)

    def __contains__(self, number: object) -> bool:
        if not isinstance(number, int) or not 0 < number < len(self._starts):
            return False
        return self._starts[number] != _MISSING

    def __getitem__(self, number: int) -> GameResult:
        if number not in self:
            raise KeyError(number)
        self._file.seek(self._starts[number])
        return _RESULT_JSON.validate_json(self._file.readline(_LONGEST_LINE))

    def add(self, result: GameResult) -> None:
        line = _RESULT_JSON.dump_json(result, exclude_none=True) + b"\n"
        self._file.seek(0, os.SEEK_END)
        self._file.write(line if self._ends_whole else b"\n" + line)
        self._file.flush()
        self._ends_whole = True
        self._note(result.number, self._file.tell() - len(line))

    def forget(self, number: int) -> None:
        """Leave a game out from now on. Its line stays in the file."""
        self._starts[number] = _MISSING
        self._count -= 1

    def _note(self, number: int, start: int) -> None:
        self._starts.extend([_MISSING] * (number + 1 - len(self._starts)))
        self._count += self._starts[number] == _MISSING
        self._starts[number] = start


@contextmanager
def reading_journal(folder: Path, settings: TournamentSettings) -> Iterator[Journal]:
    """A folder's results as they are now, even while its tournament runs."""
    with (folder / JOURNAL).open("rb") if (folder / JOURNAL).is_file() else io.BytesIO() as file:
        yield Journal(settings, file)


def _belongs(result: GameResult, settings: TournamentSettings) -> bool:
    """Whether a well-formed line can be one of this tournament's games."""
    # An extension gives the numbers of games that ended after the SPRT's verdict to new games.
    superseded = any(
        stage.played < result.number and result.deal <= stage.games
        for stage in settings.earlier
        if stage.played < stage.games
    )
    entrants = tuple(seat.entrant for seat in result.seats)
    lineup = entrants[: settings.players]
    return (
        0 < result.number <= settings.games
        and not superseded
        and len(entrants) == settings.seats
        and entrants == settings.seated(lineup)
        and all(0 <= entrant < len(settings.entrants) for entrant in lineup)
        and all(
            0 < seat.rank <= settings.seats
            and seat.points.keys() <= POINT_SOURCES.keys()
            and all(abs(points) < _MOST_POINTS for points in (seat.score, *seat.points.values()))
            and all(0 <= figure < MOST_SECONDS for figure in astuple(seat.thinking or Thinking()))
            for seat in result.seats
        )
    )
