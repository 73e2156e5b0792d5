"""Each bad bot fails only in seat 0, so it should forfeit one game of its two."""

import json
import os
import signal
import time

import psutil
import pytest

from seti_records import read_record, verify_record
from tests.arena.running import (
    by_name,
    is_alive,
    program,
    read_csv,
    seti,
    started,
    tournament,
    wait_until,
    with_bots,
)

pytestmark = pytest.mark.slow

# For each: its fault, and what the results say of it.
PYTHON_BOTS = {
    "Raises": ("crash", r"ValueError: no \x1b[31mgood (players.py, line"),
    "Exits": ("crash", "SystemExit: 3"),
    "Dies": ("crash", "killed by signal 9"),
    "LeavesAChild": ("crash", "exited with status 5"),
    "Forges": ("nonsense", "the director's channel"),
    "ForgesAFault": ("nonsense", "the director's channel"),
    "ForgesALength": ("nonsense", "the director's channel"),
    "ReturnsText": ("nonsense", "returned 'launch'"),
    "Floods": ("flood", "16 MiB"),
    "FailsToStart": ("crash", "no weights"),
}
PROGRAMS = {
    "quits": ("crash", "exited with status 7"),
    "abandons": ("crash", "exited with status 8"),
    "chats": ("nonsense", "'thinking...'"),
    "overshoots": ("nonsense", "none of the legal actions"),
    "repeats": ("flood", "more than its answer"),
    "streams": ("flood", "1 MiB"),
    "shouts": ("flood", "16 MiB"),
}


def python_bot(name):
    return f"{name}=players.py:{name}"


def gauntlet(folder, bots, *flags, **environment):
    entrants = ("--bots", ",".join([python_bot("Passer"), *bots]), "--format", "gauntlet")
    size = ("--players", 2, "--games", 2 * len(bots), "--out", "out", "--replays", 0)
    return tournament(with_bots(folder), *entrants, *size, *flags, **environment)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad")
    bots = [
        *map(python_bot, [*PYTHON_BOTS, "FailsAfterTheEnd"]),
        *map(program, [*PROGRAMS, "behaves"]),
    ]
    return folder / "out", by_name(gauntlet(folder, bots))


def forfeit_of(out, name):
    (line,) = (s for s in read_csv(out / "games.csv") if s["name"] == name and s["fault"])
    return line


def log_of(out, name):
    return (out / f"logs/{int(forfeit_of(out, name)['game']):04}-seat0.log").read_text()


@pytest.mark.parametrize("name", [*PYTHON_BOTS, *PROGRAMS])
def test_a_bad_bot_forfeits_that_game_alone(played, name):
    out, rows = played
    fault, detail = (PYTHON_BOTS | PROGRAMS)[name]
    assert (rows[name]["games"], rows[name]["failures"], rows[name]["failures_by_fault"]) == (
        2,
        1,
        {fault: 1},
    )
    line = forfeit_of(out, name)
    assert (line["seat"], line["rank"]) == ("0", "2")
    assert detail in line["detail"]
    verify_record(read_record(out / f"games/{int(line['game']):04}.seti"))


@pytest.mark.parametrize("name", ["Passer", "behaves", "FailsAfterTheEnd"])
def test_the_others_are_not_harmed(played, name):
    assert played[1][name]["failures"] == 0


def test_tracebacks_and_logs_are_kept_up_to_a_cap(played):
    out, _ = played
    assert 'players.py", line' in log_of(out, "Raises")
    assert "giving up" in log_of(out, "quits")
    flood = log_of(out, "Floods")
    assert flood.startswith("the first line")
    assert "bytes left out" in flood
    assert len(flood) < 66_000


def test_a_bot_that_hangs_loses_on_time_but_start_up_is_off_the_clock(tmp_path):
    bots = [python_bot("Hangs"), program("sleeps"), python_bot("SlowToStart")]
    rows = by_name(gauntlet(tmp_path, bots, "--clock", "8+0.1", "--concurrency", 6, START_UP="9"))
    assert (
        rows["Hangs"]["failures_by_fault"] == rows["sleeps"]["failures_by_fault"] == {"timeout": 1}
    )
    assert rows["SlowToStart"]["failures"] == rows["Passer"]["failures"] == 0


def test_a_bot_that_never_gets_ready_forfeits(tmp_path):
    document = gauntlet(
        tmp_path, [python_bot("SlowToStart")], "--startup-timeout", 8, START_UP="3600"
    )
    assert by_name(document)["SlowToStart"]["failures_by_fault"] == {"timeout": 2}
    assert by_name(document)["Passer"]["wins"] == 2


def test_a_bot_that_cannot_be_imported_stops_it_before_any_game(tmp_path):
    (tmp_path / "broken.py").write_text("print('no \\x1b[31mGPU')\nimport os\nos._exit(4)\n")
    done = seti(tmp_path, "tournament", "--bots", "random,broken.py:Bot", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        "seti tournament: --bots, entrant 2: its process exited with status 4"
        " (its last output: no \\x1b[31mGPU)\n"
    )


@pytest.mark.parametrize(
    ("command", "ending", "status"),
    [
        ("tournament --clock 1h", signal.SIGKILL, -9),
        ("tournament --clock 1h", signal.SIGTERM, 143),
        ("tournament --clock 1h", signal.SIGINT, 130),
        ("simulate --out out", signal.SIGKILL, -9),
        ("simulate --out out", signal.SIGTERM, 143),
    ],
)
def test_no_child_outlives_the_director(tmp_path, command, ending, status):
    bots = f"{program('sleeps')},{python_bot('StartsADaemon')}"
    flags = ("--bots", bots, "--games", 2, "--concurrency", 2)
    with started(with_bots(tmp_path), *command.split(), *flags) as director:
        wait_until(lambda: (tmp_path / "asleep").exists() and (tmp_path / "bred").exists())
        children = psutil.Process(director.pid).children(recursive=True)
        assert sum(child.name() == "sleep" for child in children) >= 2
        director.send_signal(ending)
        wait_until(lambda: not any(map(is_alive, children)))
        assert "Traceback" not in director.communicate()[1]
    assert director.returncode == status


def test_a_suspended_tournament_costs_no_bot_its_clock(tmp_path):
    bank = 10
    flags = ("--bots", "players.py:WaitsForAFile,random", "--games", 1, "--clock", bank, "--json")
    with started(with_bots(tmp_path), "tournament", *flags) as director:
        wait_until((tmp_path / "thinking").exists)
        os.killpg(director.pid, signal.SIGSTOP)
        (tmp_path / "go").touch()
        time.sleep(bank + 1)  # The length of the pause is what is tested.
        os.killpg(director.pid, signal.SIGCONT)
        document = json.loads(director.communicate()[0])
    assert [row["failures"] for row in document["standings"]] == [0, 0]
