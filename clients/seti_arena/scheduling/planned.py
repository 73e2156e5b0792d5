"""Round robins and gauntlets, whose schedules don't depend on results."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from seti_arena.errors import TournamentError
from seti_arena.scheduling.lineups import choose_lineups, every_lineup, least_met, least_played
from seti_arena.scheduling.seating import seat_evenly
from seti_arena.scheduling.so_far import ScheduleSoFar
from seti_arena.scheduling.table import Lineup, ScheduledTable
from seti_arena.settings import Format, TournamentSettings

_MOST_SWAPPED_SETS = 1000


def cycle_games(settings: TournamentSettings) -> int:
    """The games in which every lineup plays one duplicate set."""
    fixed, pool = _places(settings)
    return math.comb(len(pool), settings.players - len(fixed)) * settings.players


def planned_tables(settings: TournamentSettings, so_far: ScheduleSoFar) -> Iterator[ScheduledTable]:
    """The tables of the latest stage. Each is worked out only when it is asked for."""
    if settings.earlier:
        return so_far.tables(so_far.sets(_added_lineups(settings, so_far), settings.games))
    return so_far.tables(_first_sets(settings, so_far))


def catch_up_lineups(settings: TournamentSettings, so_far: ScheduleSoFar) -> Iterator[Lineup]:
    """Seat late entrants with those that they have met least, until they have as many games."""
    fixed, pool = _places(settings)
    behind = so_far.behind(settings, pool)
    # At a table that seats everyone, nobody can gain on the others.
    if not behind or len(settings.entrants) <= settings.players:
        return
    others = [entrant for entrant in pool if entrant not in behind]
    groups = [others, *([late] for late in behind)]
    while so_far.mean_games(behind) < so_far.mean_games(others):
        leader = min(behind, key=lambda entrant: so_far.met.games[entrant])
        yield fixed + least_met(leader, groups, settings.players - len(fixed), so_far.met)


def _places(settings: TournamentSettings) -> tuple[Lineup, Lineup]:
    """Who is at every table, and the pool from which the other seats are filled."""
    everyone = tuple(range(len(settings.entrants)))
    fixed = everyone[:1] if settings.format is Format.GAUNTLET else ()
    pool = everyone[len(fixed) :]
    while settings.players - len(fixed) > len(pool):
        fixed += pool
        # Only a local bot can be copied to fill a table.
        pool = tuple(entrant for entrant in pool if not settings.entrants[entrant].remote)
        if not pool:
            raise TournamentError(
                f"{len(everyone)} entrants can't fill a table of {settings.players}, since a remote"
                f" entrant takes one seat only. Add a local bot, or set players to {len(everyone)}."
            )
    return fixed, pool


def _first_sets(settings: TournamentSettings, so_far: ScheduleSoFar) -> Iterator[list[Lineup]]:
    fixed, pool = _places(settings)
    players, size = settings.players, settings.players - len(fixed)
    cycles, rest = divmod(settings.games, cycle_games(settings))
    for lineup in every_lineup(pool, size, cycles):
        yield so_far.rotations.of(fixed + lineup)
    # Swaps hold back the sets that they reorder, and an SPRT needs its opponents in turn.
    swapped = rest if settings.first_release else 0 if settings.sprt else _MOST_SWAPPED_SETS
    singles = []
    for lineup, whole in choose_lineups(pool, size, rest, players, swapped):
        if whole:
            yield so_far.rotations.of(fixed + lineup)
        else:
            singles.append(fixed + lineup)
    yield from _partial_sets(seat_evenly(singles))


def _partial_sets(games: Iterable[Lineup]) -> list[list[Lineup]]:
    """Let single games share a deal where the same entrants meet in other seats."""
    sets: dict[Lineup, list[list[Lineup]]] = defaultdict(list)
    for seats in games:
        own = sets[tuple(sorted(seats))]
        if not own or seats in own[-1] or len(own[-1]) == len(seats):
            own.append([])
        own[-1].append(seats)
    return [games for own in sets.values() for games in own]


def _added_lineups(settings: TournamentSettings, so_far: ScheduleSoFar) -> Iterator[Lineup]:
    yield from catch_up_lineups(settings, so_far)
    fixed, pool = _places(settings)
    size = settings.players - len(fixed)
    cycles = (settings.games - so_far.games) // cycle_games(settings)
    for lineup in every_lineup(pool, size, cycles):
        yield fixed + lineup
    while True:
        yield fixed + least_played(pool, size, so_far.met)
