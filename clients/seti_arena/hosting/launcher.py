"""Starting bots' processes, through the fork server."""

import asyncio
import os
import resource
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from seti_arena.errors import TournamentError
from seti_arena.hosting.process import FORK_SERVER_GONE, BotProcess
from seti_arena.settings import Entrant, TournamentSettings
from seti_bots.loading import BUILT_IN

_OPEN_FILES = 8192


class Launcher:
    def __init__(self, settings: TournamentSettings) -> None:
        self._sandbox = settings.sandbox
        built_in = sorted({entrant.bot for entrant in settings.entrants} & BUILT_IN.keys())
        _allow_open_files()
        self._requests, theirs = socket.socketpair()
        with theirs:
            module = [sys.executable, "-P", "-u", "-m", "seti_arena.hosting.fork_server"]
            self._fork_server = subprocess.Popen(
                [*module, str(theirs.fileno()), *built_in],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=bots_environment(),
                # Out of reach of Ctrl-C, and of a signal to the director's whole group.
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        """Keeps the fork server's own start-up out of the first bot's."""
        if not self._requests.recv(1):
            raise TournamentError(FORK_SERVER_GONE)

    def close(self) -> None:
        self._requests.close()
        self._fork_server.wait()

    @asynccontextmanager
    async def launch(self, entrant: Entrant) -> AsyncIterator[BotProcess]:
        lifeline, their_lifeline = socket.socketpair()
        channel, their_channel = socket.socketpair()
        output, their_output = os.pipe()
        sandbox = None if entrant.bot in BUILT_IN else self._sandbox
        process = BotProcess(entrant, sandbox, lifeline, output)
        try:
            files = [their_lifeline.fileno(), their_channel.fileno(), their_output]
            with their_lifeline, their_channel, suppress(ConnectionError):  # `kill` reports it.
                socket.send_fds(self._requests, [b"."], files)
                # macOS may discard a socket that is closed on its way, so wait for the receipt.
                self._requests.recv(1)
            os.close(their_output)
            await asyncio.get_running_loop().create_unix_connection(lambda: process, sock=channel)
            yield process
        finally:
            await process.kill()


def bots_environment() -> dict[str, str]:
    """Tokens are not for bots, and a fixed hash seed makes their sets iterate the same way."""
    environment = {key: value for key, value in os.environ.items() if not _is_token(key)}
    return environment | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}


def _allow_open_files() -> None:
    """Each bot takes three, and some systems begin with a limit of 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _OPEN_FILES:
        allowed = hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _is_token(variable: str) -> bool:
    return variable.startswith("SETI_") and variable.endswith("TOKEN")
