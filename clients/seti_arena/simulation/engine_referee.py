"""Playing tables on the engine, one after another, in this process."""

import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import seti_engine as engine
from seti.v1.record_pb2 import SeatEnding
from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame, Incident
from seti_arena.results import Failure, Fault, GameResult, SeatResult, Thinking, points_by_source
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import Entrant, RunOptions, TournamentSettings
from seti_arena.simulation.hosted_bot import HostedSeat, Hosts
from seti_arena.simulation.shared_process import BotEnvironment, SharingSeat
from seti_bots import Bot, BotError, BotSpecError, load_bot
from seti_bots.driver import SeatClock
from seti_bots.loading import BUILT_IN
from seti_bots.play import LocalSeat, play_out
from seti_records.building import Recorder

# Characters of a hosted bot's output: enough for the traceback at its end.
_LAST_OUTPUT = 4000


@dataclass(frozen=True)
class Job:
    """All that it takes to play a tournament's tables, here or in another process."""

    settings: TournamentSettings
    options: RunOptions
    recording: bool
    """Whether games come back with their records and logs."""


class EngineReferee:
    def __init__(self, job: Job) -> None:
        self._settings = job.settings
        self._options = job.options
        self._recording = job.recording
        self._makers: dict[int, Callable[[], Bot]] = {}
        self._closing = ExitStack()

    def close(self) -> None:
        self._closing.close()

    def check_entrants(self) -> None:
        """Load the bots now, so that a faulty one stops it all before the first game."""
        for index, entrant in enumerate(self._settings.entrants):
            if self._settings.is_untrusted(entrant):
                continue
            try:
                self._makers[index] = _load(entrant)
            except BotSpecError as error:
                raise TournamentError(f"{entrant.origin}: {error}") from None

    def play(self, tables: Sequence[ScheduledTable]) -> Generator[FinishedGame, None, None]:
        return (self.play_table(table) for table in tables)

    def play_table(self, table: ScheduledTable, *, hosted: bool = False) -> FinishedGame:
        """With `hosted`, each bot gets a process of its own, as it does through a server."""
        settings = self._settings
        seed = settings.deal_seed(table.deal)
        species = engine.parse_species(settings.species) if settings.species else None
        state = engine.new_game(settings.players, seed, settings.game_rules, species)
        seats = [self._seat(table, number, hosted) for number in range(settings.players)]
        seated, recorder = settings.seated(table.seats), None
        if self._recording:
            names = settings.names(seated)
            recorder = Recorder(state, names, seed, seed_chosen=True, species_chosen=bool(species))
        game = play_out(state, seats, recorder.add if recorder else None)
        for error in (e for seat in seats if isinstance(seat, HostedSeat) for e in seat.errors):
            if not isinstance(error, BotError):
                raise error  # It is our own, since no bot's code ran here.
        times = {seat.number: Thinking.of(seat.thinking) for seat in seats}
        results = tuple(
            SeatResult(
                entrant,
                game.scores[number],
                points_by_source(state.table.players[number].points),
                game.ranks[number],
                Failure.from_error(game.failures[number]) if number in game.failures else None,
                times.get(number),
            )
            for number, entrant in enumerate(seated)
        )
        result = GameResult(table.number, table.deal, len(game.actions), results)
        incidents = [_incident(seat, error) for seat in seats for error in seat.errors]
        if not recorder:
            return FinishedGame(result, incidents=incidents)
        endings = {n: _ending(seat.failure) for n, seat in enumerate(results) if seat.failure}
        logs = {s.number: s.log() for s in seats if isinstance(s, SharingSeat | HostedSeat)}
        return FinishedGame.of(result, recorder.finish(endings), logs, incidents)

    def _seat(self, table: ScheduledTable, number: int, hosted: bool) -> LocalSeat:
        settings, index = self._settings, table.seats[number]
        entrant, seed = settings.entrants[index], settings.bot_seed(table.number, number)
        clock = SeatClock(settings.clock.bank, settings.clock.increment) if settings.timed else None
        if hosted or settings.is_untrusted(entrant):
            return HostedSeat(number, self._hosts, entrant, seed, clock)
        # A bot may change its options, so each game gets a copy.
        if index not in self._makers or entrant.options:
            try:
                self._makers[index] = _load(entrant)
            except BotSpecError as error:
                return LocalSeat(number, partial(_fail, error), seed)
        if entrant.bot in BUILT_IN:
            return LocalSeat(number, self._makers[index], seed, clock)
        own = BotEnvironment(entrant.directory, seed, logged=self._recording)
        startup = self._options.startup_timeout
        return SharingSeat(number, self._makers[index], seed, clock, own, startup)

    @cached_property
    def _hosts(self) -> Hosts:
        return self._closing.enter_context(closing(Hosts(self._settings, self._options)))


def _load(entrant: Entrant) -> Callable[[], Bot]:
    with BotEnvironment(entrant.directory, None, logged=False):
        return load_bot(entrant.bot, deepcopy(entrant.options))


def _fail(error: BaseException) -> Bot:
    raise error


def _ending(failure: Failure) -> SeatEnding.ValueType:
    timed_out = failure.fault is Fault.TIMEOUT
    return SeatEnding.SEAT_ENDING_TIMED_OUT if timed_out else SeatEnding.SEAT_ENDING_FORFEITED


def _incident(seat: LocalSeat, error: BaseException) -> Incident:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{type(error).__name__} {Path(frame.filename).name} {frame.lineno}"
    # A `BotError` is raised about the bot, and not in it.
    lines = [] if isinstance(error, BotError) else traceback.format_exception(error)
    text = seat.log()[-_LAST_OUTPUT:] if isinstance(seat, HostedSeat) else "".join(lines)
    return Incident(seat.number, Failure.from_error(error).detail, place, text)
