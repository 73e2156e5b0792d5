"""A tournament's whole schedule: in its format, and through each of its extensions."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from seti_arena.results import GameResult
from seti_arena.scheduling.planned import catch_up_lineups, cycle_games, planned_tables
from seti_arena.scheduling.so_far import ScheduleSoFar
from seti_arena.scheduling.solo import games_to_level, solo_tables
from seti_arena.scheduling.swiss import Swiss
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import MOST_GAMES, Format, TournamentSettings


def rounds(
    settings: TournamentSettings, results: Mapping[int, GameResult]
) -> Iterator[Iterator[ScheduledTable]]:
    """Yield the tables, in batches that can be played in any order.

    A Swiss round is paired when it is asked for, from `results` (by game number), which must by
    then hold the earlier rounds. The other formats are one batch, worked out as it is read.
    """
    batches = _batches(settings, results, ScheduleSoFar())
    if settings.solo:
        yield solo_tables(settings)
    elif is_paired_by_results(settings):
        yield from batches
    else:
        yield chain.from_iterable(batches)


def is_paired_by_results(settings: TournamentSettings) -> bool:
    return settings.format is Format.SWISS and len(settings.entrants) > settings.players


def even_games(settings: TournamentSettings) -> int:
    """The fewest games in which every lineup plays a whole duplicate set."""
    if is_paired_by_results(settings):
        return len(settings.entrants) // settings.players * settings.players
    return cycle_games(settings)


def catch_up_games(settings: TournamentSettings, results: Mapping[int, GameResult]) -> int:
    """How many games the latest extension needs for its late entrants to catch up."""
    if settings.solo:
        return games_to_level(settings)
    so_far, played = ScheduleSoFar(), settings.earlier[-1].played
    _exhaust(_batches(replace(settings, games=played), results, so_far))
    if is_paired_by_results(settings):
        everyone = range(len(settings.entrants))
        return sum(so_far.behind(settings, everyone).values()) * settings.players
    _exhaust(so_far.tables(so_far.sets(catch_up_lineups(settings, so_far), MOST_GAMES)))
    return so_far.games - played


def _batches(
    settings: TournamentSettings, results: Mapping[int, GameResult], so_far: ScheduleSoFar
) -> Iterator[Iterator[ScheduledTable]]:
    swiss = Swiss(so_far, results)
    for index, stage in enumerate(settings.stages):
        then = settings.at_stage(index)
        if is_paired_by_results(then):
            yield from map(iter, swiss.rounds(then))
            continue
        tables = islice(planned_tables(then, so_far), stage.played - so_far.games)
        yield tables
        _exhaust(tables)
        if stage.played < stage.games:
            # Games that ended after the SPRT's verdict have used some of the next deals.
            so_far.deals = stage.games


def _exhaust(items: Iterable[object]) -> None:
    deque(items, maxlen=0)
