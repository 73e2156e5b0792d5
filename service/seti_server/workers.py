"""Several replicas on one port, each a process, under a parent that restarts them.

They are started afresh, since a fork after gRPC has been used hangs.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time

from seti_server.errors import StartupError
from seti_server.logs import configure_logs, log
from seti_server.rpc.listener import reserve_port
from seti_server.serving import STOP_SIGNALS, announce, serve
from seti_server.settings import Settings, split_address

_READY = "ready"
_CHECK_INTERVAL = 0.2
_RESTART_DELAY = 1.0


class _Worker:
    def __init__(self, settings: Settings, number: int) -> None:
        self.started_at = time.monotonic()
        # In a session of its own, so that Ctrl-C reaches it only through the parent.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as w; w.work()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self.process.stdin is not None
        pickle.dump((settings, number), self.process.stdin)
        self.process.stdin.flush()

    def wait_until_ready(self) -> None:
        assert self.process.stdout is not None
        report = self.process.stdout.readline().decode().strip()
        if report != _READY:
            raise StartupError(report or "a worker died as it started.")

    def finish(self, timeout: float) -> None:
        with self.process:
            try:
                self.process.wait(timeout)
            except subprocess.TimeoutExpired:
                self.process.kill()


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
                _restart_the_dead(workers, settings)
                time.sleep(_CHECK_INTERVAL)
        finally:
            for worker in workers:
                worker.process.terminate()
            for worker in workers:
                worker.finish(settings.drain_timeout + 5)


def _restart_the_dead(workers: list[_Worker], settings: Settings) -> None:
    for number, worker in enumerate(workers):
        status = worker.process.poll()
        if status is not None and time.monotonic() > worker.started_at + _RESTART_DELAY:
            log.error("a worker died, and is restarted", worker=number, status=status)
            worker.finish(0)
            workers[number] = _Worker(settings, number)


def work() -> None:
    """A worker's main. It reports one line to the parent, and drains if the parent dies."""
    settings, number = pickle.load(sys.stdin.buffer)

    def follow_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        serve(settings, lambda _: print(_READY, flush=True), number)
    except StartupError as error:
        sys.stdout.write(f"{error}\n")
        sys.exit(1)
