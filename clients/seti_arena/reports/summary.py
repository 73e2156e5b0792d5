"""A tournament's outcome, in the one form that every report is made from."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from seti_arena.scheduling.formats import is_paired_by_results
from seti_arena.settings import Format, Settings
from seti_arena.statistics.sprt import SequentialTest, Verdict
from seti_arena.statistics.standings import Row, Standings
from seti_text.prose import listed


@dataclass(frozen=True)
class Summary:
    standings: Standings
    test: SequentialTest | None = None
    folder: Path | None = None

    @property
    def settings(self) -> Settings:
        return self.standings.settings

    @cached_property
    def rows(self) -> list[Row]:
        return self.standings.rows()

    @property
    def games(self) -> int:
        return len(self.standings.games)

    @property
    def deals(self) -> int:
        return len({game.deal for game in self.standings.games})

    @property
    def decisions(self) -> int:
        return sum(game.decisions for game in self.standings.games)

    @property
    def forfeited_games(self) -> int:
        """The games in which any seat failed."""
        return sum(any(seat.failure for seat in game.seats) for game in self.standings.games)

    @property
    def finished(self) -> bool:
        return self.games == self.settings.games or bool(self.test and self.test.last_game)

    def verdict(self) -> str | None:
        """The SPRT's answer, as a sentence."""
        if not self.test:
            return None
        test, sprt, name = self.test, self.test.sprt, self.settings.entrants[0].name
        figures = f"LLR {test.llr:.2f}, bounds {test.lower:.2f} and {test.upper:.2f}"
        answer = {
            Verdict.BETTER: f"{name} is better: {sprt.elo0:+g} Elo or less is ruled out",
            Verdict.NOT_BETTER: f"{name} is not better: {sprt.elo1:+g} Elo or more is ruled out",
            Verdict.UNDECIDED: f"it is still open whether {name} is better",
        }[test.verdict]
        opening = f"SPRT after {count(test.sets, 'deal')}"
        if not self.forfeited_games:
            return f"{opening}: {answer} ({figures})."
        failed = ", ".join(
            f"{tally.name} failed {count(tally.faults.total(), 'time')}"
            for tally in self.standings.entrants
            if tally.faults
        )
        return (
            f"{opening}, with forfeits in {self.forfeited_games:,} of {count(self.games, 'game')}"
            f" ({failed}). Counting those as losses, {answer} ({figures})."
            " Mend the failures to compare how the bots play."
        )

    def sweep(self) -> str | None:
        """A warning if the standings split in two, and nobody below ever caught anyone above."""
        rows = [row for row in self.rows if row.rating and row.rating.interval]
        for cut in range(1, len(rows)):
            above, below = rows[:cut], rows[cut:]
            duels = [d for b in below for a in above if (d := b.tally.against.get(a.entrant))]
            if duels and not any(duel.total for duel in duels):
                winners, losers = (listed(r.tally.name for r in part) for part in (above, below))
                return (
                    f"{winners} finished ahead of {losers} every time. A sweep sets no limit to"
                    " the gap in rating, so the ratings' intervals mean little: go by the win"
                    " rates and ranks."
                )
        return None


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(settings: Settings) -> str:
    kind = "Swiss" if is_paired_by_results(settings) else "Round robin"
    kind = "Gauntlet" if settings.format is Format.GAUNTLET else kind
    games = ("up to " if settings.sprt else "") + count(settings.games, "game")
    species = f", species {settings.species}" if settings.species else ""
    return (
        f"{kind}, {games} at tables of {settings.players}, {settings.rules} rules{species},"
        f" seed {settings.seed}"
    )


def wins_number(wins: float) -> int | float:
    """Whole, unless a first place was shared."""
    rounded = round(wins, 3)
    return int(rounded) if rounded.is_integer() else rounded
