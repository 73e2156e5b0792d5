"""Playing a game in this process, with no server and no clock."""

import hashlib
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

import seti_engine as engine
from seti_bots.bot import Bot, as_bot
from seti_bots.driver import Driver
from seti_engine import Action, GameState, Rules


@dataclass(frozen=True)
class PlayedGame:
    """A finished game. Sequences are by seat, but for `actions`, which are in the order played."""

    state: GameState
    actions: Sequence[Action]
    scores: Sequence[int]
    ranks: Sequence[int]
    """1 is best, ties share a rank, and seats that forfeited come last."""
    failures: Mapping[int, BaseException]
    """Why each seat that forfeited did so."""


def bot_seed(seed: bytes, seat: int) -> int:
    """The seed of a seat's own generator: one-way, and small enough for any JSON parser."""
    digest = hashlib.blake2b(seed + bytes([seat]), digest_size=6, person=b"seti bot").digest()
    return int.from_bytes(digest, "big")


def play_game(
    bots: Sequence[object],
    *,
    seed: int | bytes | None = None,
    rules: str | Rules = "house",
    species: Sequence[Any] | None = None,
    forfeit: bool = False,
) -> PlayedGame:
    """Play one game between fresh bots, one for each seat.

    A bot's exception is raised as it is. With `forfeit` it is kept in the result instead, and the
    autopilot finishes the game for that seat.
    """
    secret = secrets.token_bytes(32) if seed is None else engine.seed_bytes(seed)
    state = engine.new_game(players=len(bots), seed=secret, rules=rules, species=species)
    makers = [partial(as_bot, as_bot(bot)) for bot in bots]
    seeds = [bot_seed(secret, seat) for seat in range(len(bots))]
    return play_seeded(state, makers, seeds, forfeit=forfeit)


def play_seeded(
    state: GameState,
    makers: Sequence[Callable[[], Bot]],
    seeds: Sequence[int],
    *,
    forfeit: bool,
    on_error: Callable[[int, BaseException], None] = lambda seat, error: None,
) -> PlayedGame:
    """Play a new game's `state` to the end, in place, with a bot and its seed for each seat.

    With `forfeit`, `on_error` hears of each exception, even one after the game was decided.
    """
    with ExitStack() as closing:
        seats = [_Seat(number, forfeit, partial(on_error, number)) for number in range(len(makers))]
        for seat, make_bot, seed in zip(seats, makers, seeds, strict=True):
            closing.callback(seat.close)
            seat.start(make_bot, seed)
        listeners = [(s.number, s.driver) for s in seats if s.driver and s.driver.listens]
        actions = []
        while not engine.is_over(state):
            actions.append(seats[engine.to_act(state)].choose(state))
            events = engine.apply(state, actions[-1])
            for number, driver in listeners:
                driver.hear(engine.events_for(events, number))
        for seat in seats:
            seat.end(state)
    failures = {seat.number: seat.failure for seat in seats if seat.failure}
    order = [(seat in failures, rank) for seat, rank in enumerate(engine.ranks(state))]
    order = [(failed, 0 if failed else rank) for failed, rank in order]
    ranks = [1 + sum(other < own for other in order) for own in order]
    return PlayedGame(state, actions, list(engine.scores(state)), ranks, failures)


class _Seat:
    def __init__(self, number: int, forfeit: bool, report: Callable[[BaseException], None]) -> None:
        self._report = report
        self.number = number
        self.driver: Driver | None = None
        self.failure: BaseException | None = None
        self._caught = (Exception, SystemExit) if forfeit else ()

    def start(self, make_bot: Callable[[], Bot], seed: int) -> None:
        try:
            self.driver = Driver(make_bot())
            self.driver.start(self.number, seed)
        except self._caught as error:
            self.failure = error
            self._report(error)

    def choose(self, state: GameState) -> Action:
        if self.driver and not self.failure:
            view, legal = engine.view(state, self.number), engine.legal_actions(state)
            try:
                return legal[self.driver.choose(view, legal)]
            except self._caught as error:
                self.failure = error
                self._report(error)
        return engine.autopilot(state)

    def end(self, state: GameState) -> None:
        # The game is decided, so a failure from here on forfeits nothing.
        if self.driver and not self.failure:
            try:
                self.driver.end(engine.view(state, self.number))
            except self._caught as error:
                self._report(error)

    def close(self) -> None:
        if self.driver:
            try:
                self.driver.close()
            except self._caught as error:
                self._report(error)
