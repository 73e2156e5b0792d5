"""The schedules of the three formats."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from seti_arena.errors import TournamentError
from seti_arena.results import GameResult
from seti_arena.scheduling.lineups import Meetings, choose_lineups
from seti_arena.scheduling.seating import Rotations, seat_evenly
from seti_arena.scheduling.table import Lineup, Table
from seti_arena.settings import Format, Settings


def rounds(settings: Settings, results: Mapping[int, GameResult]) -> Iterator[list[Table]]:
    """Yield the tables, in batches that can be played in any order.

    A Swiss round is paired when it is asked for, from `results` (by game number), which must by
    then hold the earlier rounds. The other formats are one batch.
    """
    if is_paired_by_results(settings):
        yield from _swiss(settings, results)
    else:
        yield _planned(settings)


def is_paired_by_results(settings: Settings) -> bool:
    return settings.format is Format.SWISS and len(settings.entrants) > settings.players


def even_games(settings: Settings) -> int:
    """The fewest games in which every lineup plays a whole duplicate set."""
    if is_paired_by_results(settings):
        return len(settings.entrants) // settings.players * settings.players
    fixed, pool = _places(settings)
    return math.comb(len(pool), settings.players - len(fixed)) * settings.players


def _places(settings: Settings) -> tuple[Lineup, Lineup]:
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


def _planned(settings: Settings) -> list[Table]:
    fixed, pool = _places(settings)
    players = settings.players
    whole, singles = choose_lineups(pool, players - len(fixed), settings.games, players)
    rotations = Rotations()
    sets = [rotations.of(fixed + lineup) for lineup in whole]
    sets += _partial_sets(seat_evenly([fixed + lineup for lineup in singles]))
    return _numbered(sets, games_before=0, deals_before=0)


def _partial_sets(games: Iterable[Lineup]) -> list[list[Lineup]]:
    """Let single games share a deal where the same entrants meet in other seats."""
    sets: dict[Lineup, list[list[Lineup]]] = defaultdict(list)
    for seats in games:
        own = sets[tuple(sorted(seats))]
        if not own or seats in own[-1] or len(own[-1]) == len(seats):
            own.append([])
        own[-1].append(seats)
    return [games for own in sets.values() for games in own]


def _numbered(sets: Iterable[list[Lineup]], games_before: int, deals_before: int) -> list[Table]:
    dealt = [(deal, seats) for deal, games in enumerate(sets, deals_before + 1) for seats in games]
    return [Table(number, *game) for number, game in enumerate(dealt, games_before + 1)]


def _swiss(settings: Settings, results: Mapping[int, GameResult]) -> Iterator[list[Table]]:
    entrants, players = range(len(settings.entrants)), settings.players
    met, rotations = Meetings(), Rotations()
    places = [0.0] * len(entrants)
    games = deals = 0

    def mean_place(entrant: int) -> float:
        return places[entrant] / met.games[entrant] if met.games[entrant] else (players + 1) / 2

    while games < settings.games:
        round_games = min(settings.games - games, even_games(settings))
        seated, rest = round_games // players * players, round_games % players
        # Those with the most games sit out. A bye is worth nothing, since pairing is by means.
        queue = sorted(entrants, key=lambda e: (met.games[e], mean_place(e)))
        lineups = _pair(sorted(queue[:seated], key=mean_place), players, met)
        sets = [rotations.of(lineup) for lineup in lineups]
        if rest:
            sets.append(rotations.of(tuple(queue[seated : seated + players]))[:rest])
        tables = _numbered(sets, games, deals)
        yield tables
        for table in tables:
            met.add(table.seats, 1)
            for entrant, place in zip(table.seats, results[table.number].places(), strict=True):
                places[entrant] += place
        games, deals = games + len(tables), deals + len(sets)


def _pair(ranked: Sequence[int], players: int, met: Meetings) -> list[Lineup]:
    """From the top down, seat each leader with the nearest of those that it has met least."""
    waiting, lineups = list(ranked), []
    while waiting:
        lineup = [waiting.pop(0)]
        while len(lineup) < players:
            lineup.append(min(waiting, key=lambda entrant: met.between(entrant, lineup)))
            waiting.remove(lineup[-1])
        lineups.append(lineup)
    # The last tables get whoever is left, so undo their rematches by trading with those above.
    for index in range(len(lineups) - 1, 0, -1):
        for above in reversed(lineups[:index]):
            _trade_rematches(lineups[index], above, met)
    return [tuple(lineup) for lineup in lineups]


def _trade_rematches(lower: list[int], upper: list[int], met: Meetings) -> None:
    def rematches() -> int:
        return sum(met.between(entrant, table) for table in (lower, upper) for entrant in table)

    for i in range(len(lower)):
        for j in reversed(range(len(upper))):
            before = rematches()
            lower[i], upper[j] = upper[j], lower[i]
            if rematches() >= before:
                lower[i], upper[j] = upper[j], lower[i]
