"""The process in which a server's built-in bots think. The server runs it as a command.

Each request on stdin gets a reply on stdout. Both are pickles, after their length in four bytes,
big-endian. A request holds the arguments of `Bots.choose`. A reply is a traceback or else empty,
and the result. The process ends when its input closes.
"""

import os
import pickle
import signal
import sys
import traceback
from collections import OrderedDict
from contextlib import suppress

from seti.v1.game_service_pb2 import Update
from seti_bots.driver import Driver
from seti_bots.loading import BUILT_IN, load_bot
from seti_bots.play import bot_seed
from seti_engine import restore_steps

MOST_BOTS = 1000
_LENGTH_BYTES = 4
_NICENESS = 5
# CPU seconds for one decision, far more than any needs. A bot that hangs ends the process.
_LONGEST_DECISION = 60


class Bots:
    """A bot for each seat that has decided lately. One that was dropped starts again from there."""

    def __init__(self) -> None:
        self._drivers: OrderedDict[tuple[str, int], Driver] = OrderedDict()

    def choose(self, game_id: str, name: str, game_seed: bytes, serialized_update: bytes) -> int:
        """The index of the bot's action. Like any player, it sees its own update alone."""
        update = Update.FromString(serialized_update)
        restore_steps(update.view.table)
        key = game_id, update.seat
        driver = self._drivers.pop(key, None)
        if driver is None:
            driver = Driver(load_bot(BUILT_IN[name])())
            driver.start(update.seat, bot_seed(game_seed, update.seat))
        index = driver.choose(update.view, update.legal_actions)
        self._drivers[key] = driver
        if len(self._drivers) > MOST_BOTS:
            self._drivers.popitem(last=False)[1].close()
        return index


def _serve() -> None:
    # A service manager may signal every process, but the server decides when this one ends.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.nice(_NICENESS)
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    bots = Bots()
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            arguments = pickle.loads(requests.read(int.from_bytes(requests.read(_LENGTH_BYTES))))
            signal.setitimer(signal.ITIMER_PROF, _LONGEST_DECISION)
            try:
                reply = pickle.dumps(("", bots.choose(*arguments)))
            except Exception:
                reply = pickle.dumps((traceback.format_exc(), None))
            replies.write(len(reply).to_bytes(_LENGTH_BYTES) + reply)
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
