"""Settings and results made without playing, for the parts that only count."""

from collections import defaultdict

from seti_arena.results import GameResult, SeatResult
from seti_arena.scheduling.formats import rounds
from seti_arena.settings import Entrant, Format, Settings


def settings_for(entrants, players, games, format=Format.ROUND_ROBIN, remote=(), **more):
    bots = (f"remote:p{e}" if e in remote else "random" for e in range(entrants))
    named = tuple(Entrant(f"bot{e}", bot) for e, bot in enumerate(bots))
    return Settings(named, players, games, seed=1, format=format, **more)


def result(number, deal, scores_by_entrant):
    """`scores_by_entrant` is a list of (entrant, score), by seat."""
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

    def __init__(self, skills, seat=15.0, suits=10.0, luck=10.0):
        self.skills, self.seat, self.suits, self.luck = skills, seat, suits, luck

    def play(self, tables, rng):
        seats = defaultdict(lambda: rng.gauss(0, self.seat))
        suits = defaultdict(lambda: rng.gauss(0, self.suits))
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

    def tournament(self, settings, rng):
        results, schedule = {}, []
        for tables in map(list, rounds(settings, results)):
            schedule.append(tables)
            results |= {game.number: game for game in self.play(tables, rng)}
        return schedule, list(results.values())
