"""Several replicas on one port, each a process, under a parent that restarts them."""

import os
import pickle
import signal
import socket
import sys
import threading
import time

from seti_server.child_process import ChildProcess, read_message, write_message
from seti_server.errors import StartupError
from seti_server.logs import configure_logs, log
from seti_server.rpc.listener import reserve_port
from seti_server.settings import Settings, split_address
from seti_server.standalone import STOP_SIGNALS, announce, serve

_READY = b"ready"
_CHECK_INTERVAL = 0.2
_RESTART_DELAY = 1.0


class _Worker:
    def __init__(self, settings: Settings, number: int) -> None:
        self.number = number
        self.child = ChildProcess(__name__)
        self._orders = pickle.dumps((settings, number))
        self.start()

    def start(self) -> None:
        self.started_at = time.monotonic()
        self.child.send(self._orders)

    def wait_until_ready(self) -> None:
        try:
            report = self.child.receive()
        except ChildProcessError:
            raise StartupError("a worker died as it started.") from None
        if report != _READY:
            raise StartupError(report.decode())


def supervise(settings: Settings) -> None:
    """Run the workers until SIGTERM or SIGINT, then have them all drain."""
    configure_logs(settings.log_level)
    signals: list[int] = []
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda number, _: signals.append(number))
    workers: list[_Worker] = []
    # Bound without sharing first, which fails if another server has the port; then shared.
    with reserve_port(settings.listen) as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        address = f"{split_address(settings.listen)[0]}:{reserved.getsockname()[1]}"
        settings = settings.model_copy(update={"listen": address})
        try:
            workers.extend(_Worker(settings, number) for number in range(settings.workers))
            for worker in workers:
                worker.wait_until_ready()
            announce(settings, address)
            while not signals:
                _restart_the_dead(workers)
                time.sleep(_CHECK_INTERVAL)
        finally:
            for worker in workers:
                worker.child.terminate()
            for worker in workers:
                worker.child.close(settings.drain_timeout + 5)


def _restart_the_dead(workers: list[_Worker]) -> None:
    for worker in workers:
        status = worker.child.exit_status
        if status is not None and time.monotonic() > worker.started_at + _RESTART_DELAY:
            log.error("a worker died, and is restarted", worker=worker.number, status=status)
            worker.start()


def _work() -> None:
    """A worker's main. It reports once to the parent, and drains if the parent dies."""
    settings, number = pickle.loads(read_message(sys.stdin.buffer))

    def follow_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        serve(settings, lambda _: write_message(sys.stdout.buffer, _READY), number)
    except StartupError as error:
        write_message(sys.stdout.buffer, str(error).encode(errors="replace"))
        sys.exit(1)


if __name__ == "__main__":
    _work()
