"""The solo game's schedule: each entrant plays deal 1, then deal 2, and so on."""

from collections.abc import Iterator

from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import TournamentSettings


def solo_tables(settings: TournamentSettings) -> Iterator[ScheduledTable]:
    """Whoever has played least is next, so late entrants first play the deals that they missed."""
    played: list[int] = []
    number = 0
    for stage in settings.stages:
        played += [0] * (stage.entrants - len(played))
        while number < stage.played:
            number += 1
            entrant = played.index(min(played))
            played[entrant] += 1
            yield ScheduledTable(number, played[entrant], (entrant,))


def games_to_level(settings: TournamentSettings) -> int:
    """How many games the latest extension needs for all to have played the same deals."""
    deals = max(table.deal for table in solo_tables(settings.at_stage(len(settings.earlier) - 1)))
    return deals * len(settings.entrants) - settings.games_before
