"""Redis and replicas as child processes on loopback, stopped however the run ends."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from loadtest import release

ROOT = Path(__file__).resolve().parents[1]
# The benchmarks' clock, and that of the Locust suite's players.
_RATED_POOLS = "fast:300+5 load:1801+5.001"
LOOPBACK = "127.0.0.1"
_START_WITHIN = 120
_STOP_WITHIN = 30


class LoadError(Exception):
    """The run can't be made, or went wrong. The message says why."""


@dataclass(frozen=True)
class ListeningProcess:
    """A child process that listens at `address`, HOST:PORT."""

    address: str
    process: psutil.Popen
    log: Path

    def cpu_seconds(self) -> float:
        """User and system time of all its threads, and of its children."""
        family = [self.process, *self.process.children(recursive=True)]
        return sum(sum(process.cpu_times()[:2]) for process in family)

    def resident_bytes(self) -> int:
        return self.process.memory_info().rss

    def faults(self) -> list[str]:
        """The errors that it has logged, and its death."""
        faults = [str(entry) for entry in _entries(self.log) if entry.get("level") == "error"]
        if (status := self.process.poll()) is not None:
            faults.append(f"it ended with status {status}")
        return [f"the server at {self.address}: {fault}" for fault in faults]


@dataclass(frozen=True)
class Service:
    redis: ListeningProcess
    replicas: list[ListeningProcess]
    gateways: list[ListeningProcess] = field(default_factory=list)

    @property
    def redis_url(self) -> str:
        return f"redis://{self.redis.address}"

    def faults(self) -> list[str]:
        return [fault for each in self.replicas + self.gateways for fault in each.faults()]


@contextmanager
def service(
    replicas: int,
    logs: Path | None = None,
    *,
    gateways: int = 0,
    shedding: bool = False,
    released: bool = False,
    archive: str = "",
) -> Iterator[Service]:
    """A fresh Redis, `seti serve` on it, and `seti web` on those.

    Their logs are kept only if `logs` is given. Only with `shedding` does a replica that is
    behind refuse new games. `released` runs the first release's server, which never does.
    """
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="seti-load-")))
        logs = logs or scratch
        running = Service(stack.enter_context(_redis(scratch, logs / "redis.log")), [])
        # Every player comes from one address. All other settings are the defaults.
        flags = [f"--listen={LOOPBACK}:0", "--registrations-per-minute=0", "--calls-per-second=0"]
        flags += [] if shedding or released else ["--max-move-delay=0"]
        flags += [] if released else [f"--rated-pools={_RATED_POOLS}"]
        flags += [f"--archive={archive}"] if archive else []
        command = ["seti_cli", "serve", f"--redis={running.redis_url}", *flags]
        for number in range(1, replicas + 1):
            replica = python_server(command, logs / f"replica-{number}.log", released=released)
            running.replicas.append(stack.enter_context(replica))
        servers = ",".join(each.address for each in running.replicas)
        command = ["seti_cli", "web", f"--listen={LOOPBACK}:0", f"--server={servers}"]
        for number in range(1, gateways + 1):
            gateway = python_server(command, logs / f"gateway-{number}.log")
            running.gateways.append(stack.enter_context(gateway))
        yield running


@contextmanager
def python_server(
    module: Sequence[str], log: Path, *, released: bool = False
) -> Iterator[ListeningProcess]:
    """Run a module, which gives its address in a JSON line with the event "serving"."""

    def address() -> str | None:
        return next((e["address"] for e in _entries(log) if e.get("event") == "serving"), None)

    python = release.python() if released else sys.executable
    with child([python, "-m", *module], log) as process:
        yield ListeningProcess(_once_up(address, process, log), process, log)


@contextmanager
def child(command: Sequence[str], log: Path | None = None) -> Iterator[psutil.Popen]:
    """A process in a group of its own, so that after Ctrl-C we stop things in order."""
    # SETI_* and LOCUST_* variables could point a child at somebody's real server.
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("SETI_", "LOCUST_"))}
    with ExitStack() as stack:
        output = stack.enter_context(log.open("wb")) if log else None
        process = psutil.Popen(
            list(command),
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
        stack.callback(_stop, process)
        yield process


def run_to_the_end(main: Callable[[], int]) -> int:
    """The exit status of a command, which cleans up after a signal as after any failure."""
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for stop_signal in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
        signal.signal(stop_signal, lambda number, _: sys.exit(128 + number))
    try:
        return main()
    except (LoadError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


@contextmanager
def _redis(folder: Path, log: Path) -> Iterator[ListeningProcess]:
    program = shutil.which("redis-server") or shutil.which("redis-server", path=ROOT / ".tools/bin")
    if program is None:
        raise LoadError("redis-server is not installed. Run `make redis`.")
    port = free_port()

    def address() -> str | None:
        ready = b"Ready to accept connections" in log.read_bytes()
        return f"{LOOPBACK}:{port}" if ready else None

    settings = ["--bind", LOOPBACK, "--port", str(port), "--dir", str(folder)]
    with child([program, *settings, "--save", "", "--appendonly", "yes"], log) as process:
        yield ListeningProcess(_once_up(address, process, log), process, log)


def _once_up(address: Callable[[], str | None], process: psutil.Popen, log: Path) -> str:
    deadline = time.monotonic() + _START_WITHIN
    while (found := address()) is None:
        if process.poll() is not None or time.monotonic() > deadline:
            raise LoadError(f"a server didn't start:\n{log.read_text(errors='replace')}")
        time.sleep(0.05)
    return found


def _entries(log: Path) -> list[dict[str, Any]]:
    whole_lines = log.read_text(errors="replace").split("\n")[:-1]
    return [json.loads(line) for line in whole_lines if line.startswith("{")]


def _stop(process: psutil.Popen) -> None:
    if process.poll() is not None:
        return
    os.killpg(process.pid, signal.SIGTERM)
    try:
        process.wait(_STOP_WITHIN)
    except psutil.TimeoutExpired:
        pass
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
