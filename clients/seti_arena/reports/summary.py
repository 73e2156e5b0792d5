"""A tournament's outcome, in the one form that every report is made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from seti_arena.folder import GameFiles
from seti_arena.scheduling.formats import is_paired_by_results
from seti_arena.settings import RIVAL, Format, TournamentSettings
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.sprt import SequentialTest, Verdict
from seti_arena.statistics.standings import Standing, Standings
from seti_text.names import POINT_SOURCES
from seti_text.prose import listed


@dataclass(frozen=True)
class Summary:
    standings: Standings
    test: SequentialTest | None = None
    files: GameFiles | None = None

    @property
    def settings(self) -> TournamentSettings:
        return self.standings.settings

    @cached_property
    def rows(self) -> list[Standing]:
        return self.standings.rows()

    @property
    def compared(self) -> list[Standing]:
        """The rows of the entrants whose solo margins can be compared with another's."""
        paired = {first for first, _ in self.standings.margins.differences}
        return [row for row in self.rows if row.entrant in paired]

    def margin_difference(self, row: Standing, other: Standing) -> Estimate | None:
        differences = self.standings.margins.differences.get((row.entrant, other.entrant))
        return differences.estimate() if differences else None

    @property
    def point_sources(self) -> list[str]:
        return [each for each in POINT_SOURCES if self.settings.solo or each != "objectives"]

    @property
    def games(self) -> int:
        return len(self.standings.games)

    @property
    def deals(self) -> int:
        return self.standings.deals

    @property
    def decisions(self) -> int:
        return self.standings.decisions

    @property
    def forfeited_games(self) -> int:
        """The games in which any seat failed."""
        return self.standings.forfeited_games

    @property
    def finished(self) -> bool:
        return self.games == self.settings.games or bool(self.test and self.test.last_game)

    @property
    def description(self) -> str:
        clock = f"clock {self.settings.clock}" if self.settings.timed else "no clock"
        return f"{describe(self.settings)}, {clock}"

    def source(self, number: int) -> tuple[GameFiles, int]:
        """The folder that has a game's files, and its number there."""
        assert self.files
        return self.files, number

    def more_columns(self, number: int) -> dict[str, object]:
        """What games.csv says of a game besides its result."""
        return {}

    def more_json(self) -> dict[str, Any]:
        return {}

    def notes(self) -> list[str]:
        """What a reader must know before trusting the standings."""
        notes = [
            f"{tally.name} played {tally.updated_games:,} of its {count(tally.wins.count, 'game')}"
            " in another version of the built-in bot than it entered with. The two may differ in"
            " strength."
            for tally in self.standings.entrants
            if tally.updated_games
        ]
        if self.settings.solo:
            return notes + self._solo_notes()
        if sweep := self._sweep():
            notes.append(sweep)
        if len(groups := self._groups()) > 1:
            apart = "; ".join(groups)
            notes.append(f"No games link these groups, so their ratings don't compare: {apart}.")
        if self.test and self.test.is_approximate:
            notes.append(
                "The SPRT is that of seti 1.0, which errs more often than it promises if elo0 and"
                " elo1 are far from 0."
            )
        return notes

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
        if self.settings.earlier and test.is_closed:
            opening += ", before the tournament was extended"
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

    def _solo_notes(self) -> list[str]:
        entrants, notes = [row for row in self.rows if row.entrant != RIVAL], []
        if len(entrants) > 1 and any(entrant.remote for entrant in self.settings.entrants):
            notes.append("A remote entrant's deals are secret, so nobody else has played them.")
        if len({row.tally.wins.count for row in entrants}) > 1:
            notes.append(
                "Some entrants have played more deals than others. Two entrants' margins are"
                " compared on the deals that both have played."
            )
        return notes

    def _groups(self) -> list[str]:
        """The entrants that have played, split where no chain of opponents joins them."""
        tallies, groups = self.standings.entrants, list[set[int]]()
        for entrant, tally in enumerate(tallies):
            if tally.against:
                met = {entrant, *tally.against}
                joined = met.union(*(group for group in groups if group & met))
                groups = [*(group for group in groups if not group & met), joined]
        return [listed(tallies[entrant].name for entrant in sorted(group)) for group in groups]

    def _sweep(self) -> str | None:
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


def describe(settings: TournamentSettings) -> str:
    kind = "Swiss" if is_paired_by_results(settings) else "Round robin"
    kind = "Gauntlet" if settings.format is Format.GAUNTLET else kind
    kind = "Solo" if settings.solo else kind
    games = count(settings.games, "game")
    if settings.earlier:
        games += f" (extended from {settings.games_before:,})"
    elif settings.sprt:
        games = f"up to {games}"
    sandbox = f", in a sandbox ({settings.sandbox})" if settings.sandbox else ""
    return f"{kind}, {games} {conditions(settings)}, seed {settings.seed}{sandbox}"


def conditions(settings: TournamentSettings) -> str:
    table = f"at tables of {settings.players}"
    if settings.solo:
        table = f"against the rival at {count(settings.solo, 'star')}"
    species = f", species {settings.species}" if settings.species else ""
    return f"{table}, {settings.rules} rules{species}"


def wins_number(wins: float) -> int | float:
    """Whole, unless a first place was shared."""
    rounded = round(wins, 3)
    return int(rounded) if rounded.is_integer() else rounded
