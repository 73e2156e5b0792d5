"""Settings and results made without playing, for the parts that only count."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from seti_arena.results import GameResult, SeatResult
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import Entrant, Format, TournamentSettings


def settings_for(
    entrants: int,
    players: int,
    games: int,
    format: Format = Format.ROUND_ROBIN,
    remote: Container[int] = (),
    **more: Any,
) -> TournamentSettings:
    bots = (f"remote:p{e}" if e in remote else "random" for e in range(entrants))
    named = tuple(Entrant(f"bot{e}", bot) for e, bot in enumerate(bots))
    return TournamentSettings(named, players, games, seed=1, format=format, **more)


def result(number: int, deal: int, scores_by_entrant: Sequence[tuple[int, Any]]) -> GameResult:
    """`scores_by_entrant` has (entrant, score) for each seat. A score may be a float."""
    scores = [score for _, score in scores_by_entrant]
    seats = (
        SeatResult(entrant, score, {"cards": score}, 1 + sum(other > score for other in scores))
        for entrant, score in scores_by_entrant
    )
    return GameResult(number, deal, 100, tuple(seats))


class Model:
    """Scores as skill + what the deal gives the seat + how it suits the bot + luck.

    The third term is shared by all the games of a deal, and is what makes them one sample.
    """

    def __init__(
        self, skills: Sequence[float], seat: float = 15, suits: float = 10, luck: float = 10
    ) -> None:
        self.skills, self.seat, self.suits, self.luck = skills, seat, suits, luck

    def play(self, tables: Iterable[ScheduledTable], rng: Random) -> Iterator[GameResult]:
        seats = defaultdict[tuple[int, int], float](lambda: rng.gauss(0, self.seat))
        suits = defaultdict[tuple[int, int], float](lambda: rng.gauss(0, self.suits))
        for table in tables:
            scores = [
                (
                    e,
                    self.skills[e]
                    + seats[table.deal, s]
                    + suits[table.deal, e]
                    + rng.gauss(0, self.luck),
                )
                for s, e in enumerate(table.seats)
            ]
            yield result(table.number, table.deal, scores)

    def tournament(
        self, settings: TournamentSettings, rng: Random
    ) -> tuple[list[list[ScheduledTable]], list[GameResult]]:
        results: dict[int, GameResult] = {}
        schedule = []
        for batch in rounds(settings, results):
            tables = list(batch)
            schedule.append(tables)
            results |= {game.number: game for game in self.play(tables, rng)}
        return schedule, list(results.values())
