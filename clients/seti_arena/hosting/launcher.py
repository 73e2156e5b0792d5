"""Starting bots' processes, through the warden."""

import asyncio
import os
import resource
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from seti_arena.errors import TournamentError
from seti_arena.hosting.process import WARDEN_GONE, BotProcess
from seti_arena.settings import Entrant
from seti_bots.loading import BUILT_IN

_OPEN_FILES = 8192


class Launcher:
    def __init__(self, entrants: Iterable[Entrant]) -> None:
        built_in = sorted({entrant.bot for entrant in entrants} & BUILT_IN.keys())
        _allow_open_files()
        self._orders, theirs = socket.socketpair()
        # Tokens are not for bots, and a fixed hash seed makes their sets iterate the same way.
        environment = {key: value for key, value in os.environ.items() if not _is_token(key)}
        environment |= {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}
        with theirs:
            module = [sys.executable, "-P", "-u", "-m", "seti_arena.hosting.warden"]
            self._warden = subprocess.Popen(
                [*module, str(theirs.fileno()), *built_in],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=environment,
                # Out of reach of Ctrl-C, and of a signal to the director's whole group.
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        """Keeps the warden's own start-up out of the first bot's."""
        if not self._orders.recv(1):
            raise TournamentError(WARDEN_GONE)

    def close(self) -> None:
        self._orders.close()
        self._warden.wait()

    @asynccontextmanager
    async def launch(self, entrant: Entrant) -> AsyncIterator[BotProcess]:
        (leash, their_leash), (channel, their_channel) = socket.socketpair(), socket.socketpair()
        output, their_output = os.pipe()
        process = BotProcess(entrant, leash, output)
        try:
            files = [their_leash.fileno(), their_channel.fileno(), their_output]
            with their_leash, their_channel, suppress(ConnectionError):  # `kill` reports it.
                socket.send_fds(self._orders, [b"."], files)
            os.close(their_output)
            await asyncio.get_running_loop().create_unix_connection(lambda: process, sock=channel)
            yield process
        finally:
            await process.kill()


def _allow_open_files() -> None:
    """Each bot takes three, and some systems begin with a limit of 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _OPEN_FILES:
        allowed = hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _is_token(variable: str) -> bool:
    return variable.startswith("SETI_") and variable.endswith("TOKEN")
