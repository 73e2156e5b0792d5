"""Bots in processes of their own, at a table that is played on the engine."""

import asyncio
import math
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from typing import Any, TypeVar, cast

from seti.v1.exec_protocol_pb2 import ExecClock, ExecDecide, ExecInput
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.process import ForfeitError
from seti_arena.settings import Entrant, RunOptions, TournamentSettings
from seti_bots import Bot, BotError
from seti_bots.driver import SeatClock
from seti_bots.play import LocalSeat
from seti_engine import Action, Event, View

T = TypeVar("T")


class Hosts:
    """Starts bots' processes, and waits for them, for code that has no event loop."""

    def __init__(self, settings: TournamentSettings, options: RunOptions) -> None:
        self.startup = options.startup_timeout
        self.launcher = Launcher(settings)
        self.launcher.wait_until_ready()
        self._runner = asyncio.Runner()

    def close(self) -> None:
        self._runner.close()
        self.launcher.close()

    def wait_for(self, step: Coroutine[Any, Any, T]) -> T:
        try:
            return self._runner.run(step)
        except ForfeitError as error:
            raise BotError(error.failure.detail, cast("Any", error.failure.fault)) from None


class HostedSeat(LocalSeat):
    def __init__(
        self, number: int, hosts: Hosts, entrant: Entrant, seed: int, clock: SeatClock | None
    ) -> None:
        self._bot = _HostedBot(hosts, entrant)
        super().__init__(number, lambda: self._bot, seed, clock)

    def log(self) -> str:
        return self._bot.process.log.text()

    def call(self, function: Callable[[], T], seconds: float | None = None) -> T:
        try:
            return function()
        except BotError:
            # A bot that is out must not go on taking a core from the others.
            self._bot.close()
            raise


class _HostedBot(Bot):
    def __init__(self, hosts: Hosts, entrant: Entrant) -> None:
        self._hosts = hosts
        self._entrant = entrant
        self._closing = AsyncExitStack()
        self._events: Sequence[Event] = ()
        self._clock: ExecClock | None = None

    def on_start(self, seat: int, seed: int) -> None:
        launch = self._hosts.launcher.launch(self._entrant)
        self.process = self._hosts.wait_for(self._closing.enter_async_context(launch))
        self._hosts.wait_for(self.process.start(seat, seed, self._hosts.startup))

    def on_events(self, events: Sequence[Event]) -> None:
        self._events = events

    def on_clock(self, seconds_left: float, increment: float) -> None:
        self._clock = ExecClock(seconds_left=seconds_left, increment=increment)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        decide = ExecDecide(view=view, actions=actions, events=self._events, clock=self._clock)
        self._events = ()
        seconds = self._clock.seconds_left if self._clock else math.inf
        return actions[self._hosts.wait_for(self.process.ask(ExecInput(decide=decide), seconds))]

    def on_end(self, view: View) -> None:
        self._hosts.wait_for(self.process.end(view, self._events))

    def close(self) -> None:
        self._hosts.wait_for(self._closing.aclose())
