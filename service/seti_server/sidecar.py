"""Child processes for work that would stall the event loop: bots' thinking, building records.

They are plain subprocesses. multiprocessing would import the user's main script again, and its
workers outlive a parent that is killed; these end when their input closes.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, TypeVarTuple

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_NICENESS = 5
# CPU seconds for one call, far more than any needs. A child that hangs is ended by its own timer.
_LONGEST_CALL = 60


class WorkFailedError(Exception):
    """The function raised an exception, whose traceback is the message."""


class Sidecar:
    """Up to `size` processes, each started when it is first needed."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="sidecar")
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._all: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    async def call(self, function: Callable[[*_Arguments], _Result], *args: *_Arguments) -> _Result:
        """Raises ChildProcessError if the process dies or hangs; the next call gets another."""
        request = pickle.dumps((function, args))
        loop = asyncio.get_running_loop()
        result: _Result = await loop.run_in_executor(self._threads, self._exchange, request)
        return result

    async def close(self) -> None:
        self._closed = True
        for process in list(self._all):
            process.kill()
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        for process in list(self._all):
            self._discard(process)

    def _exchange(self, request: bytes) -> Any:
        try:
            process = self._idle.get_nowait()
        except Empty:
            command = [sys.executable, "-P", "-c", f"import {__name__} as s; s.serve()"]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._all.add(process)
        assert process.stdin is not None
        assert process.stdout is not None
        if self._closed:
            process.kill()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            failure, result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._discard(process)
            raise ChildProcessError("a child process of the server died") from None
        self._idle.put(process)
        if failure:
            raise WorkFailedError(failure)
        return result

    def _discard(self, process: subprocess.Popen[bytes]) -> None:
        self._all.discard(process)
        with suppress(OSError), process:
            process.kill()


def serve() -> None:
    # Signals may reach the whole process group, but the parent decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            signal.setitimer(signal.ITIMER_PROF, _LONGEST_CALL)
            try:
                reply = "", function(*args)
            except Exception:
                reply = traceback.format_exc(), None
            replies.write(pickle.dumps(reply))
            replies.flush()
    os._exit(0)
