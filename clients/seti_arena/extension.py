"""What a tournament's stored settings become when it is resumed or extended."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from seti_arena.entry import values
from seti_arena.entry.defaults import name_entrants
from seti_arena.entry.solo import check_solo
from seti_arena.errors import TournamentError
from seti_arena.results import GameResult
from seti_arena.scheduling.formats import catch_up_games
from seti_arena.settings import MOST_GAMES, Entrant, Stage, TournamentSettings
from seti_arena.statistics.sprt import SequentialTest, Verdict

Results = Mapping[int, GameResult]


def split_off_additions(
    stored: TournamentSettings, given: Mapping[str, Any]
) -> tuple[dict[str, Any], list[Entrant], int | None]:
    """The given settings that must match the stored ones; the late entrants; a new total.

    Entrants go by name. What an earlier command gave adds nothing, so any can be run again.
    """
    named = {entrant.name: entrant for entrant in name_entrants(given.get("entrants", ()))}
    entrants = [named.pop(entrant.name, entrant) for entrant in stored.entrants]
    is_new_total = given.get("games") not in {stage.games for stage in stored.stages}
    same = {**given, "entrants": entrants, "games": stored.games}
    return same, list(named.values()), given.get("games") if is_new_total else None


def extended(
    stored: TournamentSettings, results: Results, late: Sequence[Entrant], games: int | None
) -> TournamentSettings:
    """Without `games`, add enough for the late entrants to catch up."""
    test = SequentialTest.after(stored, results)
    played = (test and test.last_game) or stored.games
    if missing := sum(number not in results for number in range(1, played + 1)):
        raise TournamentError(
            f"only a finished tournament can be extended, and this one lacks {missing:,} of its"
            " games. Finish it with --resume first."
        )
    if len(stored.entrants) + len(late) > values.MOST_ENTRANTS:
        raise TournamentError(f"a tournament has at most {values.MOST_ENTRANTS} entrants.")
    settings = replace(
        stored,
        entrants=name_entrants([*stored.entrants, *late]),
        earlier=(*stored.earlier, Stage(len(stored.entrants), stored.games, played)),
    )
    check_solo(settings)
    if test and test.is_approximate and test.verdict is Verdict.UNDECIDED:
        settings = replace(settings, retested_from=played + 1)
    if games is None:
        # Where nobody can gain on the others, late entrants get as many games as were played.
        games = min(played + (catch_up_games(settings, results) or played), MOST_GAMES)
    if games <= played:
        raise TournamentError(
            f"--games is the new total, so it must be above the {played:,} that were played."
        )
    return replace(settings, games=games)


def retested(stored: TournamentSettings, results: Results) -> TournamentSettings:
    """Hand a match that version 1.0 left open to today's SPRT, which keeps all its games."""
    test = SequentialTest.after(stored, results)
    is_open = test and test.verdict is Verdict.UNDECIDED and len(results) < stored.games
    if test and test.is_approximate and is_open:
        return replace(stored, retested_from=max(results, default=1))
    return stored
