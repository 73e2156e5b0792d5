"""Running the client under test through one check."""

import asyncio
import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from seti_cli.check_client.scenario import Scenario
from seti_cli.check_client.server import serve
from seti_cli.check_client.simulated_game import GAME_ID
from seti_engine import SetiError

# A client may stay for more games. This is the least that it gets to show that the end upset it.
_EXIT_WITHIN = 2.0
# Of each end of the output: Go and Java name a crash first, and Python last.
_OUTPUT_BYTES = 4096
_OUTPUT_LINES = 8
# They would lead the client to another server, or make it fail on this one.
_WITHHELD = ("SETI_TOKEN", "SETI_TLS", "SETI_CA")


@dataclass(frozen=True)
class CheckResult:
    """`fault` is empty if the client passed. `output` is the start and end of what it printed."""

    fault: str
    advice: str
    output: list[str]


async def run_check(scenario: Scenario, command: Sequence[str], timeout: float) -> CheckResult:
    with tempfile.TemporaryDirectory(prefix="seti-check-") as config:
        async with serve(scenario) as address:
            transport, client = await _start(command, address, config)
            try:
                fault = await _judge(scenario, client, timeout)
            finally:
                # The whole group, since the command may be a wrapper such as npm or a shell.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(transport.get_pid(), signal.SIGKILL)
                await asyncio.wait([client.exited, client.drained], timeout=_EXIT_WITHIN)
                transport.close()
    # A client that never got to the table hasn't met what this check is about.
    advice = scenario.advice if scenario.joined else Scenario.advice
    return CheckResult(fault, advice, client.excerpt())


class _ClientProcess(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self._start = b""
        self._end = b""
        self._size = 0
        self.exited: asyncio.Future[int] = loop.create_future()
        self.drained: asyncio.Future[int] = loop.create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.SubprocessTransport)
        self._transport = transport

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        room = _OUTPUT_BYTES - len(self._start)
        self._start += data[:room]
        self._end = (self._end + data[room:])[-_OUTPUT_BYTES:]
        self._size += len(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self.drained.set_result(fd)

    def process_exited(self) -> None:
        self.exited.set_result(self._transport.get_returncode() or 0)

    def excerpt(self) -> list[str]:
        if self._size > len(self._start) + len(self._end):
            first, last = _lines(self._start), _lines(self._end)
        else:
            first = last = _lines(self._start + self._end)
            if len(first) <= 2 * _OUTPUT_LINES:
                return first
        return [*first[:_OUTPUT_LINES], "[...]", *last[-_OUTPUT_LINES:]]


def _lines(output: bytes) -> list[str]:
    return [line for line in output.decode(errors="replace").splitlines() if line.strip()]


async def _start(
    command: Sequence[str], address: str, config: str
) -> tuple[asyncio.SubprocessTransport, _ClientProcess]:
    given = {"server": address, "name": "candidate", "game": GAME_ID}
    environment = {name: value for name, value in os.environ.items() if name not in _WITHHELD}
    environment |= {f"SETI_{name.upper()}": value for name, value in given.items()}
    environment |= {
        "SETI_CONFIG_DIR": config,
        "no_proxy": "127.0.0.1",
        "no_grpc_proxy": "127.0.0.1",
    }
    for name, value in given.items():
        command = [word.replace(f"{{{name}}}", value) for word in command]
    try:
        return await asyncio.get_running_loop().subprocess_exec(
            _ClientProcess,
            *command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        raise SetiError(
            f'can\'t start "{command[0]}": {error.strerror}. Give the command as separate words '
            "after --, as in: seti check-client -- node bot.mjs"
        ) from None


async def _judge(scenario: Scenario, client: _ClientProcess, timeout: float) -> str:
    client.exited.add_done_callback(lambda _: scenario.progress.set())
    while not (scenario.fault or scenario.finished):
        if client.exited.done():
            return f"it exited with status {client.exited.result()}, and didn't {scenario.awaited}"
        scenario.progress.clear()
        try:
            await asyncio.wait_for(scenario.progress.wait(), timeout)
        except TimeoutError:
            return f"it didn't {scenario.awaited} within {timeout:g} s"
    if not scenario.fault:
        await asyncio.wait([client.exited], timeout=max(_EXIT_WITHIN, timeout / 8))
    if not scenario.fault and client.exited.done() and client.exited.result():
        return f"it exited with status {client.exited.result()} as the game ended"
    return scenario.fault
