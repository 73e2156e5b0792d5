"""A tournament's schedule played in this process: no server, no clock and no files."""

import random
from collections.abc import Callable, Iterator, Sequence

import seti_engine as engine
from seti_arena.errors import TournamentError
from seti_arena.results import Failure, Fault, GameResult, SeatResult, points_by_source
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import Table
from seti_arena.settings import Entrant, Settings
from seti_bots import Bot, BotError, BotSpecError, load_bot
from seti_bots.play import play_seeded


def simulate(settings: Settings) -> Iterator[GameResult]:
    """Load the bots, then play as results are asked for. They equal those of a tournament."""
    makers = [_load(entrant) for entrant in settings.entrants]
    results: dict[int, GameResult] = {}
    return (
        results.setdefault(table.number, _play(settings, table, makers))
        for tables in rounds(settings, results)
        for table in tables
    )


def _load(entrant: Entrant) -> Callable[[], Bot]:
    if entrant.remote:
        raise TournamentError(f"{entrant.origin}: remote entrants need `seti tournament`.")
    try:
        return load_bot(entrant.bot, entrant.options)
    except BotSpecError as error:
        raise TournamentError(f"{entrant.origin}: {error}") from None


def _play(settings: Settings, table: Table, makers: Sequence[Callable[[], Bot]]) -> GameResult:
    state = engine.new_game(
        players=settings.players,
        seed=settings.deal_seed(table.deal),
        rules=settings.rules,
        species=engine.parse_species(settings.species) if settings.species else None,
    )
    seeds = [settings.bot_seed(table.number, seat) for seat in range(settings.players)]
    # As in a tournament, a bot that uses the shared generator repeats its games too.
    random.seed(seeds[0])
    game = play_seeded(state, [makers[entrant] for entrant in table.seats], seeds, forfeit=True)
    seats = tuple(
        SeatResult(
            entrant,
            game.scores[seat],
            points_by_source(state.table.players[seat].points),
            game.ranks[seat],
            _failure(game.failures[seat]) if seat in game.failures else None,
        )
        for seat, entrant in enumerate(table.seats)
    )
    return GameResult(table.number, table.deal, len(game.actions), seats)


def _failure(error: BaseException) -> Failure:
    if isinstance(error, BotError):
        return Failure.of(Fault(error.fault), str(error))
    return Failure.of(Fault.CRASH, f"{type(error).__name__}: {error}")
