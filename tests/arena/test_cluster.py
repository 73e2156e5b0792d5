"""`seti simulate --scheduler`, on a Dask cluster of real processes on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from seti_cli.main import main
from seti_records import read_record, verify_record
from tests.arena.running import (
    PYTHON,
    is_alive,
    journal,
    played_seats,
    seti,
    simulation,
    started,
    wait_until,
    with_bots,
    without_times,
)

pytestmark = pytest.mark.slow

# Without these, Dask would listen on every interface, and on a fixed port.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
GATED = """
import os, time
from pathlib import Path
from players import Casual

class Gated(Casual):
    def __init__(self, gate):
        import late
        assert Path("../data/weights.txt").read_text() == late.WEIGHTS
        assert not Path(".secret").exists() or not Path(gate).exists()
        self.gate = Path(gate)

    def on_start(self, seat, seed):
        while self.gate.exists() and len(list(self.gate.parent.glob("out/games/*.seti"))) >= 3:
            (self.gate.parent / f"waiting-{os.getpid()}").touch()
            time.sleep(0.02)
"""


class Cluster:
    def __init__(self, home, stack):
        self.home, self._stack = home, stack
        self._file = home / "scheduler.json"
        self._start("scheduler", "--port", "0")
        wait_until(lambda: self._file.exists() and self._file.read_text().rstrip().endswith("}"))
        self.address = json.loads(self._file.read_text())["address"]

    def add_worker(self, **environment):
        flags = ("--nthreads", "1", "--no-nanny", "--memory-limit", "0")
        return self._start("worker", *flags, "--local-directory", self.home, **environment)

    def count_files(self, name):
        """Workers remove folders at any time. `os.walk` passes over those, where `rglob` raises."""
        return sum(name in files for _, _, files in os.walk(self.home))

    def _start(self, kind, *flags, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *LOOPBACK, *flags]
        process = subprocess.Popen(
            [*command, "--scheduler-file", self._file],
            cwd=self.home,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.home)} | environment,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return psutil.Process(process.pid)


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def test_a_worker_that_is_killed_half_way_changes_no_result(cluster, tmp_path):
    own = tmp_path / "own"
    for folder in ("bots", "data"):
        (own / folder).mkdir(parents=True)
    bots, gate = with_bots(own / "bots"), tmp_path / "gate"
    (bots / "gated.py").write_text(GATED)
    (bots / "late.py").write_text("WEIGHTS = '1 2 3'")
    (bots / ".secret").touch()
    (own / "data/weights.txt").write_text("1 2 3")
    (bots / "cup.toml").write_text(f"""
        games = 8
        seed = 2
        replays = 0
        [[entrant]]
        name = "Gated"
        bot = "{bots}/gated.py:Gated"
        options = {{ gate = "{gate}" }}
        [[entrant]]
        bot = "exec:{PYTHON} program.py behaves"
    """)
    expected = simulation(tmp_path, "own/bots/cup.toml", "--out", "here")

    gate.touch()
    flags = ("--scheduler", cluster.address, "--ship", "own/data", "--out", "out", "--json")
    with started(tmp_path, "simulate", "own/bots/cup.toml", *flags) as director:
        assert "The games begin when one joins" in director.stderr.readline()
        shutil.rmtree(own)
        doomed, survivor = cluster.add_worker(), cluster.add_worker()
        wait_until(lambda: len(list(tmp_path.glob("waiting-*"))) == 2)
        assert 2 <= len(journal(tmp_path / "out")) < 8
        processes = doomed.children(recursive=True) + survivor.children(recursive=True)
        doomed.kill()
        gate.unlink()
        printed, said = director.communicate()
    assert director.returncode == 0, said
    assert without_times(json.loads(printed)) == expected
    assert played_seats(tmp_path / "out") == played_seats(tmp_path / "here")
    verify_record(read_record(tmp_path / "out/games/0008.seti"))
    wait_until(lambda: not any(map(is_alive, processes)))
    assert cluster.count_files("gated.py") == 1, "only the killed worker's copy is left"


def test_a_killed_director_leaves_no_process_and_no_file_on_a_worker(cluster, tmp_path):
    worker = cluster.add_worker()
    flags = ("--bots", "players.py:StartsADaemon,random", "--scheduler", cluster.address)
    with started(with_bots(tmp_path), "simulate", *flags) as director:
        wait_until(lambda: cluster.count_files("bred"))
        director.kill()
    wait_until(lambda: not worker.children() and not cluster.count_files("players.py"))
    assert is_alive(worker)


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    (installed := tmp_path / "old/seti_server-0.9.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: seti-server\nVersion: 0.9\n")
    cluster.add_worker(PYTHONPATH=str(installed.parent))
    # The worker may join the first run only after its start. The second finds it at once.
    for out in ("first", "second"):
        flags = ("--bots", "random,random", "--scheduler", cluster.address, "--out", out)
        done = seti(tmp_path, "simulate", *flags)
        assert done.returncode == 1
        assert "has seti-server 0.9, and this is" in done.stderr.splitlines()[-1]
        assert not journal(tmp_path / out)
    assert not (tmp_path / "second").exists()


def test_without_dask_it_says_what_to_install(monkeypatch, capfd):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["simulate", "--bots", "random,random", "--scheduler", "127.0.0.1:1"]) == 1
    assert 'pip install "seti-server[cluster]"' in capfd.readouterr().err


@pytest.mark.parametrize("address", ["127.0.0.1", "tpc://127.0.0.1:1", "127.0.0.1:port"])
def test_a_mistyped_address_gets_one_line(capfd, address):
    assert main(["simulate", "--bots", "random,random", "--scheduler", address]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "tcp://HOST:8786" in line


def test_a_folder_that_is_too_large_is_not_shipped(tmp_path):
    with (with_bots(tmp_path) / "data").open("wb") as file, socket.socket() as unused:
        file.truncate(300 << 20)
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = seti(
            tmp_path, "simulate", "--bots", "players.py:First,random", "--scheduler", address
        )
    (line,) = done.stderr.splitlines()
    assert "over 256 MiB" in line
