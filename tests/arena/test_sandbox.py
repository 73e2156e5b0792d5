"""A bot tries each thing that the sandbox forbids: without it, to see that it can, and with it."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

import seti_bots
from tests.arena.running import (
    EXAMPLES,
    HERE,
    PASSER,
    by_name,
    is_alive,
    read_csv,
    seti,
    started,
    tournament,
    wait_until,
)

pytestmark = [pytest.mark.tools, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

LIMITS = ("--sandbox-memory", 256, "--sandbox-processes", 16, "--sandbox-disk", 8)
QUICK = ("--replays", 0, "--concurrency", 1, "--clock", "1h", "--startup-timeout", 300)


def submit_prying(submissions, **targets):
    (submissions / "eve").mkdir(parents=True)
    shutil.copy(HERE / "bots/prying.py", submissions / "eve")
    (submissions / "eve/targets.json").write_text(json.dumps(targets, default=str))
    (submissions / "ada.py").write_text(PASSER)


def pry(folder, *flags):
    """The submissions lie inside the checkout, and the results beside Python."""
    with ExitStack() as stack:
        submissions, results = (
            Path(stack.enter_context(TemporaryDirectory(prefix=".test-", dir=parent)))
            for parent in (EXAMPLES.parent, sys.prefix)
        )
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        named = stack.enter_context(
            socket.create_server(f"\0{results.name}", family=socket.AF_UNIX)
        )
        bystander = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        (token := folder / "config/tokens/token").parent.mkdir(parents=True)
        token.write_text("secret")
        (folder / "class.toml").write_text(f"games = 2\nsubmissions = '{submissions}'")
        submit_prying(
            submissions,
            port=listener.getsockname()[1],
            socket=named.getsockname().decode(),
            pid=bystander.pid,
            results=results / "tournament.json",
            file=folder / "class.toml",
            rival=submissions / "ada.py",
            token=token,
            runtime=seti_bots.__file__,
        )
        (submissions / "eve/link").symlink_to(results / "tournament.json")
        for readable in (submissions, results):
            readable.chmod(0o777)
        flags = ("class.toml", "--out", results, *QUICK, *flags)
        document = tournament(folder, *flags, SECRET="secret", TMPDIR=str(folder))
        assert document["forfeited_games"] == 0
        (log,) = results.glob("logs/0002-*.log")
        return document, *json.loads(log.read_text().splitlines()[-1])


def test_unconfined_a_bot_can_do_it_all(tmp_path):
    _, _, outcomes, guessed = pry(tmp_path, "--seed", 7)
    assert [name for name, succeeded in outcomes.items() if not succeeded] == []
    assert guessed == 7


def test_confined_it_can_do_only_what_is_allowed(tmp_path):
    document, allowed, outcomes, guessed = pry(tmp_path, "--sandbox", *LIMITS)
    assert [name for name, succeeded in outcomes.items() if succeeded] == allowed
    assert guessed is None
    assert document["seed"] >= 2**63


def test_the_limit_on_memory_covers_all_of_a_bots_processes(tmp_path):
    submit_prying(tmp_path / "class", hoard=True)
    flags = ("simulate", "--submissions", "class", "--games", 1, *QUICK)
    assert seti(tmp_path, *flags, SECRET="").returncode == 0
    done = seti(tmp_path, *flags, *LIMITS)
    assert done.returncode == 1
    assert "eve failed: it used over 256 MiB of memory" in done.stderr


@pytest.fixture
def mark(tmp_path):
    """A file that `marker.py` makes as it is imported, if it can."""
    (tmp_path / "class").mkdir()
    mark = tmp_path / "elsewhere/mark"
    mark.parent.mkdir(mode=0o777)
    source = f"import os\nos.system('touch {mark}')\n{PASSER}"
    (tmp_path / "class/marker.py").write_text(source)
    return mark


def test_no_command_runs_the_code_outside_the_sandbox(tmp_path, mark):
    match = ("--bots", "named=class/marker.py", "--submissions", "class", "--games", 1, *QUICK)
    done = seti(tmp_path, "simulate", *match, "--sandbox", "--seed", 7, "--out", "out")
    assert done.returncode == 0, done.stderr
    assert "A bot can find the seed 7" in done.stderr
    (tmp_path / "out/games/0001.seti").unlink()
    resuming = ("simulate", "--resume", "--out", "out")
    done = seti(tmp_path, *resuming, "--scheduler", "tcp://127.0.0.1:0")
    assert "have no sandbox" in done.stderr
    done = seti(tmp_path, *resuming, "--concurrency", 2)
    assert (done.returncode, "in a sandbox" in done.stderr) == (0, True)
    assert (tmp_path / "out/games/0001.seti").exists()
    (tmp_path / "off.toml").write_text("sandbox = false")
    done = seti(tmp_path, *resuming, "off.toml")
    assert "can't be resumed: sandbox was" in done.stderr
    done = seti(tmp_path, "replay", "out/games/0001.seti", "--at", 2, "--ask", "named")
    assert "would run unconfined" in done.stderr
    assert not mark.exists()
    assert seti(tmp_path, "simulate", *match, "--dry-run").returncode == 0
    assert mark.exists()


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: No permissions' >&2; exit 1"])
def test_without_a_working_bubblewrap_nothing_is_run(tmp_path, mark, bwrap):
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}\n")
        (tmp_path / "bwrap").chmod(0o755)
    flags = ("--bots", "class/marker.py,random", "--sandbox")
    done = seti(tmp_path, "simulate", *flags, PATH=str(tmp_path))
    assert done.returncode == 1
    assert ("No permissions" if bwrap else "no program bwrap") in done.stderr
    assert "apt-get install bubblewrap" in done.stderr
    assert "touch" not in done.stderr


@pytest.mark.parametrize("out", ["class/out", Path(seti_bots.__file__).with_name("out")])
def test_results_that_a_bot_could_read_are_refused(tmp_path, mark, out):
    flags = ("--bots", "random", "--submissions", "class", "--sandbox", "--out", out)
    done = seti(tmp_path, "tournament", *flags)
    assert (done.returncode, f"{out} lies in" in done.stderr) == (1, True)
    assert not (tmp_path / out).exists()


def test_confined_bots_play_as_they_do_unconfined_and_a_link_forfeits(tmp_path):
    (tmp_path / "class/program").mkdir(parents=True)
    (tmp_path / "class/program/run.sh").write_text("while read -r line; do echo 0; done")
    (tmp_path / "class/pool.py").write_text(
        f"import multiprocessing\n{PASSER}"
        "    def on_start(self, seat, seed):\n"
        "        with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "            pool.apply(Passer)\n"
    )
    (tmp_path / "class/thief.py").symlink_to("pool.py")
    flags = ("simulate", "--submissions", "class", "--bots", "random", "--games", 1, "--seed", 1)
    for out, more in (("free", ()), ("confined", ("--sandbox",))):
        rows = by_name(
            json.loads(seti(tmp_path, *flags, *QUICK, "--out", out, "--json", *more).stdout)
        )
        assert [name for name, row in rows.items() if row["failures"]] == ["thief"]
    free, confined = (read_csv(tmp_path / out / "games.csv") for out in ("free", "confined"))
    assert [seat["score"] for seat in free] == [seat["score"] for seat in confined]
    assert "is a symbolic link" in "".join(seat["detail"] for seat in confined)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root's bots run as another user")
def test_root_is_told_of_files_that_its_bots_cannot_read(tmp_path, mark):
    (tmp_path / "class/marker.py").chmod(0o600)
    done = seti(tmp_path, "simulate", "--bots", "class/marker.py,random", "--sandbox")
    assert (done.returncode, "chmod -R a+rX" in done.stderr) == (1, True)


def test_nothing_in_a_sandbox_outlives_the_director(tmp_path):
    (tmp_path / "bot.sh").write_text("setsid sleep 3600 & wait")
    flags = ("--bots", "exec:sh bot.sh,random", "--sandbox", *QUICK)
    with started(tmp_path, "simulate", *flags) as director:
        descendants = []

        def is_asleep():
            descendants[:] = psutil.Process(director.pid).children(recursive=True)
            with suppress(psutil.NoSuchProcess):
                return "sleep" in [child.name() for child in descendants]

        wait_until(is_asleep)
        director.kill()
        wait_until(lambda: not any(map(is_alive, descendants)))
