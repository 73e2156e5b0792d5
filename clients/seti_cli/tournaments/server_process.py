"""The embedded server in a process of its own, so that it and a tournament each get a core."""

import asyncio
import signal
import subprocess
import sys
from contextlib import suppress

from seti_engine import SetiError

# The director fetches each record as its game ends, so nothing need be kept for long.
_RETENTION = 60


class ServerProcess:
    """It also stops when its input closes, as it does if this process is killed."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            # It stays in our process group, so that Ctrl-Z stops the clocks too. But the director
            # still needs it after Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
        )

    def address(self) -> str:
        """Wait until it listens."""
        assert self._process.stdout
        kind, _, text = self._process.stdout.readline().strip().partition(" ")
        if kind != "address":
            raise SetiError(f"the embedded server did not start. {text}".strip())
        return text

    def close(self) -> None:
        # Its store is in memory, so there is nothing to save.
        self._process.kill()
        self._process.communicate()


async def _serve() -> None:
    from seti_server import embedded_server

    async with embedded_server(record_retention=_RETENTION) as server:
        print("address", server.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    import uvloop

    with suppress(BrokenPipeError):
        try:
            uvloop.run(_serve())
        except SetiError as error:
            print("error", error, flush=True)
