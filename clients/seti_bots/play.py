"""Playing a game in this process, with no server."""

import hashlib
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

import seti_engine as engine
from seti_bots.bot import Bot, BotError, as_bot
from seti_bots.driver import Driver, SeatClock
from seti_engine import Action, Event, GameState, Rules

T = TypeVar("T")
OnDecision = Callable[[int, Action, list[Event], bool], None]
"""Hears the seat, its action, what followed, and whether the autopilot chose."""

OUT_OF_TIME = "it ran out of time"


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
    solo: int | None = None,
) -> PlayedGame:
    """Play one game between fresh bots, one for each seat. With `solo`, one bot plays the rival.

    A bot's exception is raised as it is. With `forfeit` it is kept in the result instead, and the
    autopilot finishes the game for that seat.
    """
    secret = secrets.token_bytes(32) if seed is None else engine.seed_bytes(seed)
    state = engine.new_game(len(bots), secret, rules, species, solo=solo)
    seats = [
        LocalSeat(number, partial(as_bot, as_bot(bot)), bot_seed(secret, number), forfeit=forfeit)
        for number, bot in enumerate(bots)
    ]
    return play_out(state, seats)


def play_out(
    state: GameState, seats: Sequence["LocalSeat"], on_decision: OnDecision | None = None
) -> PlayedGame:
    """Play a new game's `state` to the end, in place."""
    with ExitStack() as closing:
        for seat in seats:
            closing.callback(seat.close)
            seat.start()
        listeners = [(s.number, s.driver) for s in seats if s.driver and s.driver.listens]
        timed = any(seat.clock for seat in seats)
        actions, turn = [], state.table.turn.number
        while not engine.is_over(state):
            seat = seats[engine.to_act(state)]
            actions.append(seat.choose(state))
            events = engine.apply(state, actions[-1])
            if on_decision:
                on_decision(seat.number, actions[-1], events, seat.failure is not None)
            for number, driver in listeners:
                driver.hear(engine.events_for(events, number))
            if timed and state.table.turn.number != turn and state.table.turn.seat < len(seats):
                turn = state.table.turn.number
                seats[state.table.turn.seat].begin_turn()
        for seat in seats:
            seat.end(state)
    failures = {seat.number: seat.failure for seat in seats if seat.failure}
    order = [(seat in failures, rank) for seat, rank in enumerate(engine.ranks(state))]
    order = [(failed, 0 if failed else rank) for failed, rank in order]
    ranks = [1 + sum(other < own for other in order) for own in order]
    return PlayedGame(state, actions, list(engine.scores(state)), ranks, failures)


class LocalSeat:
    """A bot's place in one game. With `forfeit`, the autopilot takes over if the bot fails."""

    def __init__(
        self,
        number: int,
        make_bot: Callable[[], Bot],
        seed: int,
        clock: SeatClock | None = None,
        *,
        forfeit: bool = True,
    ) -> None:
        self.number = number
        self.clock = clock
        self.driver: Driver | None = None
        self.failure: BaseException | None = None
        """Why it forfeited."""
        self.errors: list[BaseException] = []
        """That, and what the bot raised after the game was decided, which forfeits nothing."""
        self.thinking: list[float] = []
        """The seconds that each of its decisions took."""
        self._make_bot = make_bot
        self._seed = seed
        self._caught = (Exception, SystemExit) if forfeit else ()

    def call(self, function: Callable[[], T], seconds: float | None = None) -> T:
        """All of the bot's code runs through here. `seconds` is its bank, if that is running."""
        return function()

    def start(self) -> None:
        def begin() -> None:
            self.driver = Driver(self._make_bot())
            self.driver.start(self.number, self._seed)

        self.failure = self._attempt(begin)

    def begin_turn(self) -> None:
        if self.clock:
            self._add_time(self.clock.increment)

    def choose(self, state: GameState) -> Action:
        if self.driver and not self.failure:
            view, legal = engine.view(state, self.number), engine.legal_actions(state)
            try:
                return legal[self._think(partial(self.driver.choose, view, legal, self.clock))]
            except self._caught as error:
                self.failure = error
                self.errors.append(error)
        return engine.autopilot(state)

    def end(self, state: GameState) -> None:
        if self.driver and not self.failure:
            self._attempt(partial(self.driver.end, engine.view(state, self.number)))

    def close(self) -> None:
        if self.driver:
            self._attempt(self.driver.close)

    def _think(self, choose: Callable[[], int]) -> int:
        began = perf_counter()
        try:
            index = self.call(choose, self.clock.seconds_left if self.clock else None)
        finally:
            self.thinking.append(perf_counter() - began)
        if self.clock:
            self._add_time(-self.thinking[-1])
            if self.clock.seconds_left <= 0:
                raise BotError(OUT_OF_TIME, "timeout")
        return index

    def _add_time(self, seconds: float) -> None:
        assert self.clock
        self.clock = SeatClock(self.clock.seconds_left + seconds, self.clock.increment)

    def _attempt(self, function: Callable[[], None]) -> BaseException | None:
        try:
            self.call(function)
        except self._caught as error:
            self.errors.append(error)
            return error
        return None
