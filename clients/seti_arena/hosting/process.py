"""The director's end of a bot's process."""

import asyncio
import os
import socket
import time
from collections.abc import Iterable
from contextlib import suppress

from seti.v1.exec_protocol_pb2 import ExecEnd, ExecInput, ExecStart
from seti_arena.errors import TournamentError
from seti_arena.hosting.frames import OVER_MEMORY, BotReply, LaunchOrder, frame
from seti_arena.hosting.log import FLOOD, BotLog
from seti_arena.results import Failure, Fault
from seti_arena.settings import Entrant, Sandbox
from seti_bots.exec.program import exit_text
from seti_bots.play import OUT_OF_TIME
from seti_engine import Event, View

_STALL = 0.5
_END_TIMEOUT = 5
_MEDDLED = "it wrote to the director's channel"
FORK_SERVER_GONE = "the process that starts the bots has ended, so no more games can be played."


class ForfeitError(Exception):
    """The bot has failed, and loses this game."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(detail)
        self.failure = Failure.of(fault, detail)


class BotProcess(asyncio.Protocol):
    """One bot, for one game. Its methods raise `ForfeitError`, whatever it is that goes wrong."""

    def __init__(
        self, entrant: Entrant, sandbox: Sandbox | None, lifeline: socket.socket, output: int
    ) -> None:
        self.log = BotLog()
        self._entrant = entrant
        self._sandbox = sandbox
        self._lifeline = lifeline
        self._output = output
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.WriteTransport | None = None
        self._received = b""
        self._meddled = False
        self._reply: asyncio.Future[BotReply | None] = self._loop.create_future()
        self._gone = False
        self._killing: asyncio.Task[int] | None = None
        lifeline.setblocking(False)
        os.set_blocking(output, False)
        self._loop.add_reader(output, self._read_output)

    async def load(self, seconds: float, *, fingerprint: bool = False) -> str:
        entrant = self._entrant
        directory = str(entrant.directory.resolve())
        launch = LaunchOrder(entrant.bot, entrant.options, directory, fingerprint, self._sandbox)
        late = f"it did not load within the start-up time (--startup-timeout {seconds:g})"
        return (await self._exchange(launch.encode(), seconds, late)).text

    async def start(self, seat: int, seed: int, seconds: float) -> None:
        """Load the bot and seat it, all within `seconds`."""
        ready_by = time.monotonic() + seconds
        await self.load(seconds)
        start = ExecInput(start=ExecStart(seat=seat, seed=seed))
        late = "it was not ready within the start-up time"
        await self.ask(start, ready_by - time.monotonic(), late)

    async def end(self, view: View, events: Iterable[Event]) -> None:
        await self.ask(ExecInput(end=ExecEnd(view=view, events=events)), _END_TIMEOUT)

    async def ask(self, message: ExecInput, seconds: float, late: str = OUT_OF_TIME) -> int:
        """Return the index of the action chosen. `late` describes a time-out."""
        choice = (await self._exchange(message.SerializeToString(), seconds, late)).choice
        if message.HasField("decide") and choice >= len(message.decide.actions):
            raise ForfeitError(Fault.NONSENSE, _MEDDLED)
        return choice

    async def kill(self) -> int:
        """End the process and all that it started. Returns its exit status."""
        self._killing = self._killing or asyncio.create_task(self._release())
        return await asyncio.shield(self._killing)

    async def _release(self) -> int:
        status = b""
        with self._lifeline, suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_WR)
            status = await self._loop.sock_recv(self._lifeline, 16)
        self._drain_output()
        self._loop.remove_reader(self._output)
        os.close(self._output)
        if self._transport:
            self._transport.abort()
        if not status:
            raise TournamentError(FORK_SERVER_GONE)
        return int(status)

    async def _exchange(self, payload: bytes, seconds: float, late: str) -> BotReply:
        reply = None
        if self._transport and not self._gone:
            self._reply = self._loop.create_future()
            self._transport.write(frame(payload))
            self._set_timer(seconds, late)
            try:
                reply = await self._reply
            finally:
                self._timer.cancel()
            self._drain_output()
        if self.log.size > FLOOD:
            raise ForfeitError(Fault.FLOOD, f"it wrote over {FLOOD >> 20} MiB of output")
        if reply is None and self._meddled:
            raise ForfeitError(Fault.NONSENSE, _MEDDLED)
        if reply is None:
            status = await self.kill()
            if self._sandbox and status == OVER_MEMORY:
                raise ForfeitError(
                    Fault.CRASH, f"it used over {self._sandbox.memory} MiB of memory"
                )
            raise ForfeitError(Fault.CRASH, f"its process {exit_text(status)}")
        if reply.fault:
            raise ForfeitError(Fault(reply.fault), reply.text)
        return reply

    def _set_timer(self, seconds: float, late: str) -> None:
        due = time.monotonic() + seconds

        def expire() -> None:
            if time.monotonic() > due + _STALL:
                # It is the director that was held up, by Ctrl-Z say. The answer may be waiting.
                self._set_timer(_STALL, late)
            else:
                self._settle(BotReply(0, Fault.TIMEOUT, late))

        self._timer = self._loop.call_later(seconds, expire)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport  # type: ignore[assignment]  # uvloop's has no common base

    def data_received(self, data: bytes) -> None:
        self._received += data
        if self._reply.done():  # Nothing was asked, or the time is up.
            self._disconnect()
            return
        try:
            if reply := BotReply.from_frame(self._received):
                self._received = b""
                self._settle(reply)
        except ValueError:
            self._disconnect()

    def _disconnect(self) -> None:
        assert self._transport
        self._meddled = True
        self._transport.abort()
        self.connection_lost(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone = True
        self._settle(None)

    def _settle(self, reply: BotReply | None) -> None:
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
