"""Calling functions in child processes, for work that would stall the event loop."""

import asyncio
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import TypeVar, TypeVarTuple

from seti_server.child_process import ChildProcess, read_message, write_message

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_NICENESS = 5
# CPU seconds for one call, far more than any needs. A child that hangs is ended by its own timer.
_LONGEST_CALL = 60


class WorkFailedError(Exception):
    """The function raised an exception, whose traceback is the message."""


class ProcessPool:
    """Up to `size` processes, each started when it is first needed."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="process pool")
        self._children = [ChildProcess(__name__) for _ in range(size)]
        self._idle: LifoQueue[ChildProcess] = LifoQueue()
        for child in self._children:
            self._idle.put(child)

    async def call(self, function: Callable[[*_Arguments], _Result], *args: *_Arguments) -> _Result:
        """Raises ChildProcessError if two processes in a row die or hang over it."""
        request = pickle.dumps((function, args))
        reply = await asyncio.get_running_loop().run_in_executor(self._threads, self._call, request)
        result: _Result
        failure, result = pickle.loads(reply)
        if failure:
            raise WorkFailedError(failure)
        return result

    async def close(self) -> None:
        for child in self._children:
            child.close()
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)

    def _call(self, request: bytes) -> bytes:
        child = self._idle.get()
        try:
            return child.call(request)
        finally:
            self._idle.put(child)


def _serve() -> None:
    # A service manager may signal every process, but the parent decides when this one ends.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.nice(_NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args = pickle.loads(read_message(sys.stdin.buffer))
            signal.setitimer(signal.ITIMER_PROF, _LONGEST_CALL)
            try:
                reply = "", function(*args)
            except Exception:
                reply = traceback.format_exc(), None
            write_message(replies, pickle.dumps(reply))
    os._exit(0)


if __name__ == "__main__":
    _serve()
