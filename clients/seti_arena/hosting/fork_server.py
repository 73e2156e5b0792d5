"""The parent of every bot's process, run as `python -m seti_arena.hosting.fork_server`.

It forks a fresh process for each seat of each game, in a few milliseconds, since the engine is
already imported. The director can't do so itself: forking is unsafe once gRPC runs, and a copy of
the director would hold the deals.

The director holds a lifeline to each process: a socket. When that closes, because the game is over
or the director is dead, the fork server kills the process and its group.
"""

import gc
import os
import selectors
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

from seti_arena.hosting import host
from seti_arena.hosting.frames import LaunchOrder, receive
from seti_arena.hosting.reaping import adopt_orphans, kill_and_reap, kill_orphans
from seti_arena.hosting.sandbox.supervisor import supervise
from seti_bots import BotSpecError, load_bot


class ForkServer:
    def __init__(self, requests: socket.socket) -> None:
        self._requests = requests
        self._lifelines: dict[socket.socket, int] = {}
        self._selector = selectors.PollSelector()
        self._selector.register(requests, selectors.EVENT_READ)

    def run(self) -> None:
        try:
            while True:
                for key, _ in self._selector.select():
                    assert isinstance(key.fileobj, socket.socket)
                    if key.fileobj is not self._requests:
                        self._kill(key.fileobj)
                    elif not self._fork():
                        return
        finally:
            for lifeline in list(self._lifelines):
                self._kill(lifeline)

    def _fork(self) -> bool:
        _, files, _, _ = socket.recv_fds(self._requests, 1, 3)
        if not files:
            return False
        self._requests.sendall(b".")
        lifeline, channel, log = socket.socket(fileno=files[0]), files[1], files[2]
        pid = os.fork()
        if not pid:
            for inherited in (self._requests, lifeline, *self._lifelines):
                inherited.close()
            _become_host(channel, log)
        # The child does this too. Whichever runs first, the group exists before it can be killed.
        with suppress(OSError):
            os.setpgid(pid, pid)
        os.close(channel)
        os.close(log)
        self._lifelines[lifeline] = pid
        self._selector.register(lifeline, selectors.EVENT_READ)
        return True

    def _kill(self, lifeline: socket.socket) -> None:
        # A process is reaped only here, so its number can't have passed to a stranger.
        status = kill_and_reap(self._lifelines.pop(lifeline))
        kill_orphans(spared=self._lifelines.values())
        self._selector.unregister(lifeline)
        with lifeline, suppress(OSError):
            lifeline.sendall(b"%d" % status)


def _become_host(channel: int, log: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        adopt_orphans()
        os.dup2(log, 1)
        os.dup2(log, 2)
        os.close(log)
        connection = socket.socket(fileno=channel)
        launch = LaunchOrder.decode(receive(connection))
        (supervise if launch.sandbox else host.serve)(connection, launch)
    except OSError as error:
        print(error, file=sys.stderr)
    finally:
        os._exit(1)


def main() -> None:
    requests = socket.socket(fileno=int(sys.argv[1]))
    for built_in in sys.argv[2:]:
        with suppress(BotSpecError):  # The bot's own process reports it.
            load_bot(built_in)
    del sys.argv[1:]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    adopt_orphans()
    # Collections in the children would otherwise touch, and so copy, every inherited object.
    gc.freeze()
    with suppress(ConnectionError):  # The director has already left.
        requests.sendall(b".")
        ForkServer(requests).run()


if __name__ == "__main__":
    main()
