"""Several replicas on one port, each a process, under a parent that replaces the dead and hung."""

import os
import pickle
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from seti_server.child_process import ChildProcess, read_message, write_message
from seti_server.errors import StartupError
from seti_server.logs import log, logging_from_a_thread
from seti_server.rpc.listener import reserve_port
from seti_server.settings import Settings, split_address
from seti_server.standalone import STOP_SIGNALS, announce, serve

# A worker reports these two, or else why it can't start.
_READY, _ALIVE = b"ready", b"alive"
_CHECK_INTERVAL = 0.2
_RESTART_DELAY = 1.0
# Counted in checks, so that a pause of the whole machine is held against no worker.
_CHECKS_FOR_A_REPORT = round(10 / _CHECK_INTERVAL)
_CHECKS_FOR_THE_FIRST_REPORT = round(120 / _CHECK_INTERVAL)


class _ReplicaWorker:
    def __init__(self, settings: Settings, number: int) -> None:
        self.child = ChildProcess(__name__)
        self._number = number
        self._orders = pickle.dumps((settings, number))
        self._start()

    def check(self, *, first_start: bool) -> None:
        """Replace it if it is dead or hung. At the first start, a death stops the whole server."""
        if self._listening.is_alive():
            self._checks_left -= 1
            if self._checks_left == 0:
                log.error("a worker doesn't respond, and is killed", worker=self._number)
                self.child.kill()
        elif first_start:
            raise StartupError(self._failure or "a worker died as it started.")
        elif time.monotonic() > self._started_at + _RESTART_DELAY:
            details = {"status": self.child.exit_status, "cause": self._failure}
            log.error("a worker died, and is restarted", worker=self._number, **details)
            self._start()

    def _start(self) -> None:
        self.ready = False
        self._failure = ""
        self._checks_left = _CHECKS_FOR_THE_FIRST_REPORT
        self._started_at = time.monotonic()
        self.child.send(self._orders)
        self._listening = threading.Thread(target=self._listen, daemon=True)
        self._listening.start()

    def _listen(self) -> None:
        """Until the process dies."""
        with suppress(ChildProcessError):
            while True:
                report = self.child.receive()
                self._checks_left = _CHECKS_FOR_A_REPORT
                if report == _READY:
                    self.ready = True
                elif report != _ALIVE:
                    self._failure = report.decode()


def supervise(settings: Settings) -> None:
    """Run the workers until SIGTERM or SIGINT, then have them all drain."""
    signals: list[int] = []
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda number, _: signals.append(number))
    workers: list[_ReplicaWorker] = []
    # Bound without sharing first, which fails if another server has the port; then shared.
    with logging_from_a_thread(settings.log_level), reserve_port(settings.listen) as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        address = f"{split_address(settings.listen)[0]}:{reserved.getsockname()[1]}"
        settings = settings.model_copy(update={"listen": address})
        try:
            workers.extend(_ReplicaWorker(settings, number) for number in range(settings.workers))
            announced = False
            while not signals:
                if not announced and all(worker.ready for worker in workers):
                    announce(settings, address)
                    announced = True
                for worker in workers:
                    worker.check(first_start=not announced)
                time.sleep(_CHECK_INTERVAL)
        finally:
            for worker in workers:
                worker.child.terminate()
            for worker in workers:
                worker.child.close(settings.drain_timeout + 5)


def _work() -> None:
    """A worker's main. It drains if the parent dies."""
    settings, number = pickle.loads(read_message(sys.stdin.buffer))

    def follow_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    # A parent that doesn't read must hold up no game.
    os.set_blocking(sys.stdout.fileno(), False)
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as parent:

        def report(message: bytes) -> None:
            with suppress(OSError):
                write_message(parent, message)

        try:
            serve(settings, lambda _: report(_READY), number, lambda: report(_ALIVE))
        except StartupError as error:
            report(str(error).encode(errors="replace"))
            sys.exit(1)


if __name__ == "__main__":
    _work()
