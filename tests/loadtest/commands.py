"""The load test's commands as subprocesses. Importing Locust here would hang the other tests."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def started(module, *arguments, cwd=ROOT):
    """The running command. It must leave no process behind, however it ends."""
    with subprocess.Popen(
        [sys.executable, "-m", module, *map(str, arguments)],
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        process.family = set()
        try:
            yield process
        finally:
            process.terminate()
    assert [child for child in process.family if child.is_running()] == []


def note_children(process):
    with suppress(psutil.NoSuchProcess):
        process.family |= set(psutil.Process(process.pid).children())
    return process.family


def finish(process):
    """The status and output of the command, whose children are noted while it runs."""
    while True:
        note_children(process)
        with suppress(subprocess.TimeoutExpired):
            output = process.communicate(timeout=0.5)[0]
            return process.returncode, output


def run(module, *arguments):
    with started(module, *arguments) as process:
        return finish(process)
