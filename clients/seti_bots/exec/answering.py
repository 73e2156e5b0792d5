"""The bot's side of the `exec:` protocol, for a Python bot."""

import random
from collections.abc import Callable
from contextlib import closing

from seti.v1.exec_protocol_pb2 import ExecInput
from seti_bots.bot import Bot
from seti_bots.driver import Driver, SeatClock
from seti_engine import restore_steps


class Answerer:
    """Takes a bot through one game, message by message."""

    def __init__(self, make_bot: Callable[[], Bot]) -> None:
        self._make_bot = make_bot

    def answer(self, message: ExecInput) -> int:
        """The index of the action chosen, or 0 if there was no decision."""
        if message.HasField("start"):
            # A bot that uses the shared generator repeats its games too.
            random.seed(message.start.seed)
            self._driver = Driver(self._make_bot())
            self._driver.start(message.start.seat, message.start.seed)
        elif message.HasField("decide"):
            decide = message.decide
            restore_steps(decide.view.table)
            self._driver.hear(decide.events)
            clock = SeatClock(decide.clock.seconds_left, decide.clock.increment)
            timed = decide.HasField("clock")
            return self._driver.choose(decide.view, decide.actions, clock if timed else None)
        elif message.HasField("end"):
            self._driver.hear(message.end.events)
            with closing(self._driver):
                self._driver.end(message.end.view)
        return 0
