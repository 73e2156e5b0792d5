"""The one way that the server owns a child process: a Python module, started again if it dies.

Parent and child exchange messages over the child's stdin and stdout, each after its length in four
bytes, big-endian. A child must end when its input closes, so that none outlives a killed parent.
multiprocessing is not used: it would import the user's main script again, and a fork after gRPC
has been used hangs.
"""

import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

_LENGTH_BYTES = 4


class ChildProcess:
    """Its methods block. `close` may be called from another thread, and interrupts the others."""

    def __init__(self, module: str) -> None:
        self._command = [sys.executable, "-P", "-m", module]
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    @property
    def exit_status(self) -> int | None:
        """None unless the process has died since it was last started."""
        return self._process.poll() if self._process else None

    def send(self, message: bytes) -> None:
        """Start the process if it isn't running, and give it the message."""
        process = self._running()
        assert process.stdin is not None
        # If it has died meanwhile, `receive` says so.
        with suppress(OSError, ValueError):
            write_message(process.stdin, message)

    def receive(self) -> bytes:
        """The next message. Raises ChildProcessError if the process dies first."""
        process = self._process
        assert process is not None
        assert process.stdout is not None
        try:
            return read_message(process.stdout)
        except (EOFError, OSError, ValueError):
            self.kill()
            raise ChildProcessError(f"the child process {self._command[-1]} died") from None

    def call(self, request: bytes) -> bytes:
        """The reply to a request that is safe to repeat: a first death may be none of its doing."""
        with suppress(ChildProcessError):
            self.send(request)
            return self.receive()
        self.send(request)
        return self.receive()

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self) -> None:
        """End the process now. The next message starts another."""
        if process := self._process:
            process.kill()
            process.wait()

    def close(self, timeout: float = 0) -> None:
        """Kill the process unless it ends within the timeout, and start no other."""
        with self._lock:
            self._closed = True
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(timeout)
        self._discard()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise ChildProcessError("the server is stopping")
            if self._process is None or self._process.poll() is not None:
                self._discard()
                # In a session of its own, so that Ctrl-C reaches it only through the parent.
                self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            return self._process

    def _discard(self) -> None:
        self.kill()
        if self._process:
            # Leaving the block closes the pipes.
            with suppress(OSError), self._process:
                pass


def write_message(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def read_message(pipe: IO[bytes]) -> bytes:
    """Raises EOFError once the other side has gone."""
    return _read(pipe, int.from_bytes(_read(pipe, _LENGTH_BYTES)))


def _read(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data
