"""A function that runs in a child process, for work that would stall the event loop.

A request is the pickled arguments. A reply is a pickled pair: a traceback or else empty, and the
result.
"""

import asyncio
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from seti_server.child_process import ChildProcess, read_message, write_message

_NICENESS = 5
# CPU seconds for one call, far more than any needs. A child that hangs is ended by its own timer.
_LONGEST_CALL = 60


class WorkFailedError(Exception):
    """The function raised an exception, whose traceback is the message."""


class RemoteFunction:
    """The function that a module serves. Its process starts on first use. Calls run in order."""

    def __init__(self, module: str) -> None:
        self._child = ChildProcess(module)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=module)

    async def call(self, *arguments: object) -> Any:
        """Raises ChildProcessError if two processes in a row die or hang over it."""
        loop, request = asyncio.get_running_loop(), pickle.dumps(arguments)
        reply = await loop.run_in_executor(self._thread, self._child.call, request)
        failure, result = pickle.loads(reply)
        if failure:
            raise WorkFailedError(failure)
        return result

    async def close(self) -> None:
        self._child.close()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)


def serve(function: Callable[..., object]) -> None:
    """The child's side: answer calls until the input closes."""
    # A service manager may signal every process, but the parent decides when this one ends.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.nice(_NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            arguments = pickle.loads(read_message(sys.stdin.buffer))
            signal.setitimer(signal.ITIMER_PROF, _LONGEST_CALL)
            try:
                reply = "", function(*arguments)
            except Exception:
                reply = traceback.format_exc(), None
            write_message(replies, pickle.dumps(reply))
    os._exit(0)
