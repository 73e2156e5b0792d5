"""The director's end of a bot's process."""

import asyncio
import json
import marshal
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from seti.v1.exec_protocol_pb2 import ExecInput
from seti_arena.errors import TournamentError
from seti_arena.hosting.frames import LENGTH, Launch, Reply, frame, pack
from seti_arena.hosting.log import FLOOD, Log
from seti_arena.results import Failure, Fault
from seti_arena.settings import Entrant
from seti_bots.exec.program import exit_text
from seti_bots.loading import BUILT_IN

_WARDEN_GONE = "the process that starts the bots has ended, so no more games can be played."


class ForfeitError(Exception):
    """The bot has failed, and loses this game."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(detail)
        self.failure = Failure.of(fault, detail)


class BotProcess(asyncio.Protocol):
    """One bot, for one game. Its methods raise `ForfeitError`, whatever it is that goes wrong."""

    def __init__(self, entrant: Entrant, leash: socket.socket, output: int) -> None:
        self.log = Log()
        self._entrant = entrant
        self._leash = leash
        self._output = output
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.WriteTransport | None = None
        self._received = bytearray()
        self._reply: asyncio.Future[Reply | None] = self._loop.create_future()
        self._gone = False
        self._killing: asyncio.Task[int] | None = None
        leash.setblocking(False)
        os.set_blocking(output, False)
        self._loop.add_reader(output, self._read_output)

    async def load(self, seconds: float, *, fingerprint: bool = False) -> str:
        entrant = self._entrant
        directory = str(entrant.directory.absolute())
        launch = Launch(entrant.bot, json.dumps(entrant.options), directory, fingerprint)
        late = "it did not load within the start-up time"
        return (await self._exchange(pack(launch), seconds, late)).text

    async def ask(self, message: ExecInput, seconds: float, late: str) -> int:
        """Return the index of the action chosen. `late` describes a time-out."""
        return (await self._exchange(message.SerializeToString(), seconds, late)).choice

    async def kill(self) -> int:
        """End the process and all that it started. Returns its exit status."""
        self._killing = self._killing or asyncio.create_task(self._release())
        return await asyncio.shield(self._killing)

    async def _release(self) -> int:
        status = b""
        with self._leash, suppress(OSError):
            self._leash.shutdown(socket.SHUT_WR)
            status = await self._loop.sock_recv(self._leash, 16)
        self._drain_output()
        self._loop.remove_reader(self._output)
        os.close(self._output)
        if self._transport:
            self._transport.abort()
        if not status:
            raise TournamentError(_WARDEN_GONE)
        return int(status)

    async def _exchange(self, payload: bytes, seconds: float, late: str) -> Reply:
        reply = None
        if self._transport and not self._gone:
            self._reply = self._loop.create_future()
            self._transport.write(frame(payload))
            timer = self._loop.call_later(seconds, self._settle, Reply(0, Fault.TIMEOUT, late))
            try:
                reply = await self._reply
            finally:
                timer.cancel()
            self._drain_output()
        if self.log.size > FLOOD:
            raise ForfeitError(Fault.FLOOD, f"it wrote over {FLOOD >> 20} MiB of output")
        if reply is None:
            raise ForfeitError(Fault.CRASH, f"its process {exit_text(await self.kill())}")
        if reply.fault:
            raise ForfeitError(Fault(reply.fault), reply.text)
        return reply

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]  # uvloop's has no common base

    def data_received(self, data: bytes) -> None:
        self._received += data
        if len(self._received) >= LENGTH.size:
            (length,) = LENGTH.unpack_from(self._received)
            if len(self._received) >= LENGTH.size + length:
                payload, self._received = self._received[LENGTH.size :], bytearray()
                try:
                    self._settle(Reply(*marshal.loads(payload)))
                except (ValueError, TypeError, EOFError):
                    self._settle(Reply(0, Fault.NONSENSE, "it wrote to the director's channel"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone = True
        self._settle(None)

    def _settle(self, reply: Reply | None) -> None:
        if not self._reply.done():
            self._reply.set_result(reply)

    def _drain_output(self) -> None:
        while self.log.size <= FLOOD and self._read_output():
            pass

    def _read_output(self) -> bool:
        try:
            chunk = os.read(self._output, 1 << 16)
        except BlockingIOError:
            return False
        self.log.add(chunk)
        if not chunk or self.log.size > FLOOD:
            self._loop.remove_reader(self._output)
        if self.log.size > FLOOD:
            self.connection_lost(None)
        return bool(chunk)


class Launcher:
    """Starts bots' processes, through the warden."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        built_in = sorted({entrant.bot for entrant in entrants} & BUILT_IN.keys())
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


def _is_token(variable: str) -> bool:
    return variable.startswith("SETI_") and variable.endswith("TOKEN")
