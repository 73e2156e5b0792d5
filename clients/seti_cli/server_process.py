"""The embedded server in a process of its own, so that it and a tournament each get a core."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from seti_engine import SetiError

# The director fetches each record as its game ends, so nothing need be kept for long.
_RETENTION = 30


@contextmanager
def server_process() -> Iterator[str]:
    """Yield the server's address. It stops when its input closes, as it does if we are killed."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # Ctrl-C is for the director, which still needs the server while it stops.
        start_new_session=True,
    ) as process:
        try:
            assert process.stdout
            kind, _, text = process.stdout.readline().strip().partition(" ")
            if kind != "address":
                raise SetiError(f"the embedded server did not start. {text}".strip())
            yield text
        finally:
            # Its store is in memory, so there is nothing to save.
            process.kill()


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
