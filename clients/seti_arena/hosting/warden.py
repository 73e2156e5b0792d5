"""The parent of every bot's process, run as `python -m seti_arena.hosting.warden`.

It forks a fresh process for each seat of each game, in a few milliseconds, since the engine is
already imported. The director can't do so itself: forking is unsafe once gRPC runs, and a copy of
the director would hold the deals.

The director holds a leash on each process: a socket. When that closes, because the game is over or
the director is dead, the warden kills the process and its group.
"""

import ctypes
import gc
import os
import selectors
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from seti_arena.hosting import host
from seti_bots import BotSpecError, load_bot

_PR_SET_CHILD_SUBREAPER = 36


class Warden:
    def __init__(self, orders: socket.socket) -> None:
        self._orders = orders
        self._leashes: dict[socket.socket, int] = {}
        self._selector = selectors.PollSelector()
        self._selector.register(orders, selectors.EVENT_READ)

    def run(self) -> None:
        try:
            while True:
                for key, _ in self._selector.select():
                    assert isinstance(key.fileobj, socket.socket)
                    if key.fileobj is not self._orders:
                        self._kill(key.fileobj)
                    elif not self._fork():
                        return
        finally:
            for leash in list(self._leashes):
                self._kill(leash)

    def _fork(self) -> bool:
        _, files, _, _ = socket.recv_fds(self._orders, 1, 3)
        if not files:
            return False
        leash, channel, log = socket.socket(fileno=files[0]), files[1], files[2]
        pid = os.fork()
        if not pid:
            for inherited in (self._orders, leash, *self._leashes):
                inherited.close()
            _become_host(channel, log)
        # The child does this too. Whichever runs first, the group exists before it can be killed.
        with suppress(OSError):
            os.setpgid(pid, pid)
        os.close(channel)
        os.close(log)
        self._leashes[leash] = pid
        self._selector.register(leash, selectors.EVENT_READ)
        return True

    def _kill(self, leash: socket.socket) -> None:
        # A process is reaped only here, so its number can't have passed to a stranger.
        pid = self._leashes.pop(leash)
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        status = _kill_and_reap(pid)
        while strays := _children() - set(self._leashes.values()):
            for stray in strays:
                _kill_and_reap(stray)
        self._selector.unregister(leash)
        with leash, suppress(OSError):
            leash.sendall(b"%d" % status)


def _become_host(channel: int, log: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        _adopt_orphans()
        os.dup2(log, 1)
        os.dup2(log, 2)
        os.close(log)
        os.set_inheritable(channel, False)
        host.serve(socket.socket(fileno=channel))
    finally:
        os._exit(1)


def _kill_and_reap(pid: int) -> int:
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _adopt_orphans() -> None:
    """On Linux, even a process that left its group falls to its bot, and then to the warden."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _children() -> set[int]:
    try:
        listed = Path(f"/proc/self/task/{os.getpid()}/children").read_text()
    except OSError:
        return set()
    return set(map(int, listed.split()))


def main() -> None:
    orders = socket.socket(fileno=int(sys.argv[1]))
    for built_in in sys.argv[2:]:
        with suppress(BotSpecError):  # The bot's own process reports it.
            load_bot(built_in)
    del sys.argv[1:]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _adopt_orphans()
    # Collections in the children would otherwise touch, and so copy, every inherited object.
    gc.freeze()
    with suppress(ConnectionError):  # The director has already left.
        orders.sendall(b".")
        Warden(orders).run()


if __name__ == "__main__":
    main()
