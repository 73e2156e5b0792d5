"""A tournament's schedule played in this process: no server, no clock and no files."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import seti_engine as engine
from seti_arena.errors import TournamentError
from seti_arena.results import Failure, GameResult, SeatResult, points_by_source
from seti_arena.scheduling.formats import rounds
from seti_arena.scheduling.table import Table
from seti_arena.settings import Entrant, Settings
from seti_bots import Bot, BotSpecError, load_bot
from seti_bots.bot import HOOKS
from seti_bots.loading import BUILT_IN
from seti_bots.play import play_seeded
from seti_engine import Action, View

T = TypeVar("T")
OnError = Callable[[Table, int, BaseException], None]
"""Hears of each exception of a bot, with its table and seat."""


def simulate(settings: Settings, on_error: OnError) -> Iterator[GameResult]:
    """Load the bots, then play as results are asked for. They equal those of a tournament."""
    makers = [_load(entrant) for entrant in settings.entrants]
    results: dict[int, GameResult] = {}
    return (
        results.setdefault(table.number, _play(settings, table, makers, on_error))
        for tables in rounds(settings, results)
        for table in tables
    )


class _Apart(Bot):
    """Gives a bot the `random` module to itself, seeded as its process in a tournament is."""

    def __init__(self, make_bot: Callable[[], Bot], seed: int) -> None:
        self._chance = random.Random(seed).getstate()
        self._bot = self._call(make_bot)
        for hook in HOOKS:
            setattr(self, hook, partial(self._call, getattr(self._bot, hook)))

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        return self._call(self._bot.choose, view, actions)

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        random.setstate(self._chance)
        try:
            return function(*arguments)
        finally:
            self._chance = random.getstate()


def _load(entrant: Entrant) -> Callable[[], Bot]:
    if entrant.remote:
        raise TournamentError(f"{entrant.origin}: remote entrants need `seti tournament`.")
    try:
        return load_bot(entrant.bot, entrant.options)
    except BotSpecError as error:
        raise TournamentError(f"{entrant.origin}: {error}") from None


def _play(
    settings: Settings, table: Table, makers: Sequence[Callable[[], Bot]], on_error: OnError
) -> GameResult:
    state = engine.new_game(
        players=settings.players,
        seed=settings.deal_seed(table.deal),
        rules=settings.game_rules,
        species=engine.parse_species(settings.species) if settings.species else None,
    )
    seeds = [settings.bot_seed(table.number, seat) for seat in range(settings.players)]
    bots = [
        makers[e] if settings.entrants[e].bot in BUILT_IN else partial(_Apart, makers[e], seed)
        for e, seed in zip(table.seats, seeds, strict=True)
    ]
    game = play_seeded(state, bots, seeds, forfeit=True, on_error=partial(on_error, table))
    seats = tuple(
        SeatResult(
            entrant,
            game.scores[seat],
            points_by_source(state.table.players[seat].points),
            game.ranks[seat],
            Failure.from_error(game.failures[seat]) if seat in game.failures else None,
        )
        for seat, entrant in enumerate(table.seats)
    )
    return GameResult(table.number, table.deal, len(game.actions), seats)
