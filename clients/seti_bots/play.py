"""Playing a game in this process, with no server and no clock."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import seti_engine as engine
from seti_bots.bot import Bot, BotError, as_bot, hears_events
from seti_engine import Action, Event, GameState, Rules


@dataclass(frozen=True)
class PlayedGame:
    """A finished game. Sequences are by seat, but for `actions`, which are in the order played."""

    state: GameState
    actions: Sequence[Action]
    scores: Sequence[int]
    ranks: Sequence[int]
    """1 is best, ties share a rank, and seats that forfeited come last."""
    failures: Mapping[int, Exception]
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
    with ExitStack() as closing:
        seats = [_Seat(as_bot(bot), number, forfeit) for number, bot in enumerate(bots)]
        for seat in seats:
            closing.callback(seat.close)
        state = engine.new_game(players=len(seats), seed=secret, rules=rules, species=species)
        for seat in seats:
            seat.start(bot_seed(secret, seat.number))
        listeners = [seat for seat in seats if hears_events(seat.bot)]
        actions = []
        while not engine.is_over(state):
            action, events = seats[engine.to_act(state)].act(state)
            actions.append(action)
            for seat in listeners:
                seat.unheard += engine.events_for(events, seat.number)
        for seat in seats:
            seat.end(state)
    failures = {seat.number: seat.failure for seat in seats if seat.failure}
    order = [(seat in failures, rank) for seat, rank in enumerate(engine.ranks(state))]
    order = [(failed, 0 if failed else rank) for failed, rank in order]
    ranks = [1 + sum(other < own for other in order) for own in order]
    return PlayedGame(state, actions, list(engine.scores(state)), ranks, failures)


class _Seat:
    def __init__(self, bot: Bot, number: int, forfeit: bool) -> None:
        self.bot = bot
        self.number = number
        self.unheard: list[Event] = []
        self.failure: Exception | None = None
        self._forfeit = forfeit

    def start(self, seed: int) -> None:
        with self._guard():
            self.bot.on_start(self.number, seed)

    def act(self, state: GameState) -> tuple[Action, list[Event]]:
        if not self.failure:
            view, legal = engine.view(state, self.number), engine.legal_actions(state)
            with self._guard():
                self._tell_events()
                action = self.bot.choose(view, legal)
                if not is_legal(action, legal.encoded):
                    raise BotError(not_legal(action))
        if self.failure:
            action = engine.autopilot(state)
        return action, engine.apply(state, action)

    def end(self, state: GameState) -> None:
        if not self.failure:
            # The game is decided, so a failure from here on forfeits nothing.
            with suppress(Exception) if self._forfeit else ExitStack():
                self._tell_events()
                self.bot.on_end(engine.view(state, self.number))

    def close(self) -> None:
        with suppress(Exception) if self._forfeit else ExitStack():
            self.bot.close()

    def _tell_events(self) -> None:
        if self.unheard:
            events, self.unheard = self.unheard, []
            self.bot.on_events(events)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._forfeit:
                raise
            self.failure = error


def is_legal(answer: object, encoded: Sequence[bytes]) -> bool:
    return isinstance(answer, Action) and answer.SerializeToString() in encoded


def not_legal(answer: object) -> str:
    shown = " ".join(repr(answer).split())[:200] or "an empty action"
    return f"choose() returned {shown}, which is not one of the legal actions"
