"""Running `seti` as a user does, and bots to run it with."""

import csv
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "clients" / "examples"
PYTHON = shlex.quote(sys.executable)
SETI = [sys.executable, "-m", "seti_cli"]
PASSER = """
class Passer:
    def choose(self, view, actions):
        return next((action for action in actions if action.HasField("pass_round")), actions[0])
"""


def with_bots(folder):
    """Put the bots of the tests where `players.py:Name` and `program(...)` find them."""
    for name in ("players.py", "program.py"):
        shutil.copy(HERE / "bots" / name, folder)
    return folder


def program(behaviour):
    return f"{behaviour}=exec:{PYTHON} program.py {behaviour}"


def _environment(folder, more):
    return os.environ | {"SETI_CONFIG_DIR": str(folder / "config")} | more


def seti(folder, *arguments, python=sys.executable, stderr=subprocess.PIPE, **environment):
    return subprocess.run(
        [python, "-m", "seti_cli", *map(str, arguments)],
        cwd=folder,
        env=_environment(folder, environment),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    )


def without_times(document):
    """Results without the one part that differs from run to run."""
    return {key: value for key, value in document.items() if key != "thinking"}


def tournament(folder, *arguments, **environment):
    """The JSON of a tournament that must succeed, without its times."""
    return _results(seti(folder, "tournament", *arguments, "--json", **environment), 0)


def simulation(folder, *arguments, status=0):
    return _results(seti(folder, "simulate", *arguments, "--json"), status)


def _results(done, status):
    assert done.returncode == status, done.stderr
    return without_times(json.loads(done.stdout))


@contextmanager
def started(folder, *arguments, **environment):
    with subprocess.Popen(
        [*SETI, *map(str, arguments)],
        cwd=folder,
        env=_environment(folder, environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def by_name(document):
    return {row["name"]: row for row in document["standings"]}


def journal(out):
    file = out / "journal.jsonl"
    lines = file.read_text().splitlines(keepends=True) if file.exists() else []
    return [json.loads(line) for line in lines if line.endswith("}\n")]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def played_seats(out):
    """The lines of games.csv, without the times, which differ from run to run."""
    lines = read_csv(out / "games.csv")
    return [{key: cell for key, cell in line.items() if "seconds" not in key} for line in lines]
