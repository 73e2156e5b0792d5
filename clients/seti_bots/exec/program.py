"""A child process to exchange lines with, which can neither block its parent nor outlive it."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from seti_bots.bot import BotError

_MOST_UNREAD = 1 << 20
_EXIT_CHECK = 0.05


def exit_text(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


class Program:
    """Deadlines are by `time.monotonic`, and None waits for ever."""

    def __init__(self, command: Sequence[str]) -> None:
        # The guard shares a process group with the program and its children. When this process
        # ends, even by SIGKILL, the guard's input closes and it kills the whole group.
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", "read line; kill -9 0"], stdin=subprocess.PIPE, process_group=0
        )
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                process_group=self._guard.pid,
            )
        except OSError as error:
            self._guard.communicate()
            raise BotError(f'"{command[0]}" could not be started: {error.strerror}') from error
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)
        self.unread = bytearray()

    def write_line(self, line: str, deadline: float | None) -> None:
        rest = memoryview(line.encode() + b"\n")
        while True:
            try:
                rest = rest[self._input.write(rest) or 0 :]
            except BrokenPipeError:
                raise self._ended() from None
            if not rest:
                return
            # Keep reading, or a program that asks many questions at once would deadlock with us.
            self._wait(deadline, writing=True)

    def read_line(self, deadline: float | None) -> bytes:
        """The next line that isn't blank."""
        while True:
            if deadline is not None and time.monotonic() > deadline:
                raise TimeoutError
            end = self.unread.find(b"\n")
            if end < 0:
                self._wait(deadline, writing=False)
                continue
            line = bytes(self.unread[:end]).strip()
            del self.unread[: end + 1]
            if line:
                return line

    def close(self, grace: float) -> None:
        """End its input, give it `grace` seconds to exit, then kill it and all that it started."""
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        with suppress(OSError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._output.close()
        self._guard.communicate()

    def _wait(self, deadline: float | None, *, writing: bool) -> None:
        with selectors.PollSelector() as selector:
            selector.register(self._output, selectors.EVENT_READ)
            if writing:
                selector.register(self._input, selectors.EVENT_WRITE)
            # A child of the program may keep the pipes open, so their end can't be waited for.
            while not (ready := selector.select(_EXIT_CHECK)):
                if self._process.poll() is not None and not selector.select(0):
                    raise self._ended()
                if deadline is not None and time.monotonic() > deadline:
                    raise TimeoutError
        if any(key.fileobj is self._output for key, _ in ready):
            chunk = self._output.read(1 << 16)
            if not chunk:
                raise self._ended()
            self.unread += chunk
            if len(self.unread) > _MOST_UNREAD:
                raise BotError("the program wrote over 1 MiB at once to standard output", "flood")

    def _ended(self) -> BotError:
        try:
            return BotError(f"the program {exit_text(self._process.wait(1))}")
        except subprocess.TimeoutExpired:
            return BotError("the program closed its standard input or output")
