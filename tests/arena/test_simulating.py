"""`seti simulate`: a tournament on the engine, in one process or in workers."""

import json
import os
import signal
import subprocess

import psutil
import pytest

from seti.v1.record_pb2 import SEAT_ENDING_FORFEITED, SEAT_ENDING_TIMED_OUT
from seti_cli.main import main
from seti_records import read_record, verify_record
from tests.arena.running import (
    SETI,
    by_name,
    journal,
    played_seats,
    seti,
    simulation,
    started,
    tournament,
    wait_until,
    with_bots,
    without_times,
)

CUP = """
players = 2
games = 6
seed = 4
species = "centaurians,oumuamua"
replays = 1
[[entrant]]
bot = "players.py:Casual"
[[entrant]]
bot = "players.py:First"
options = { offset = 1 }
[[entrant]]
bot = "players.py:Raises"
"""


def files(out):
    return sorted(str(path.relative_to(out)) for path in out.rglob("*"))


def course(file):
    record = read_record(file)
    for server_only in ("game_id", "salt", "seed_hash", "start_time", "end_time", "thinking"):
        record.ClearField(server_only)
    return record


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """Played through a server, from outside the bots' folder."""
    folder = tmp_path_factory.mktemp("cup")
    (folder / "bots").mkdir()
    (with_bots(folder / "bots") / "cup.toml").write_text(CUP)
    return folder, tournament(folder, "bots/cup.toml", "--out", "served")


@pytest.mark.slow
@pytest.mark.parametrize("concurrency", [1, 2])
def test_it_writes_the_folder_that_a_tournament_writes(cup, concurrency):
    folder, document = cup
    out, served = folder / str(concurrency), folder / "served"
    flags = ("bots/cup.toml", "--out", out, "--concurrency", concurrency)
    assert simulation(folder, *flags, status=1) == document
    assert files(out) == files(served)
    assert played_seats(out) == played_seats(served)
    for file in (out / "games").iterdir():
        verify_record(read_record(file))
        assert course(file) == course(served / "games" / file.name)
    (log, *_) = sorted((out / "logs").iterdir())
    assert "in fail\n" in log.read_text()
    assert "Forfeited (crash)" in log.read_text()


@pytest.mark.slow
def test_each_command_resumes_what_the_other_began(cup):
    folder, document = cup
    simulation(folder, "bots/cup.toml", "--out", "simulated", status=1)
    for out in ("served", "simulated"):
        (folder / out / "games/0003.seti").unlink()
    assert simulation(folder, "--resume", "--out", "served", status=1) == document
    assert tournament(folder, "--resume", "--out", "simulated") == document


def test_by_default_it_writes_nothing_and_a_debugger_works(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Stops:\n"
        "    def on_start(self, seat, seed):\n"
        "        breakpoint()\n"
        "        self.seat = seat\n"
        "    def on_clock(self, seconds_left, increment):\n"
        "        raise AssertionError('there is a clock')\n"
        "    def choose(self, view, actions):\n"
        "        return actions[-1]\n"
    )
    done = subprocess.run(
        [*SETI, "simulate", "--bots", "bot.py,random", "--games", "1", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        input="p seat + 4321\ncontinue\n",
        capture_output=True,
        text=True,
    )
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 1)
    assert "(Pdb) 4321" in done.stderr
    assert files(tmp_path) == ["bot.py"]


def test_a_bot_that_changes_its_options_gets_them_afresh_in_each_game(tmp_path):
    (with_bots(tmp_path) / "bot.py").write_text(
        "from players import Passer\n"
        "class Spends(Passer):\n"
        "    def __init__(self, plan):\n"
        "        plan.pop()\n"
    )
    (tmp_path / "cup.toml").write_text(
        '[[entrant]]\nbot = "bot.py"\noptions = { plan = [1] }\n'
        '[[entrant]]\nbot = "players.py:Passer"\n'
    )
    assert simulation(tmp_path, "cup.toml", "--games", 2)["forfeited_games"] == 0


@pytest.mark.parametrize(
    ("flags", "status", "complaint"),
    [
        ("--games 2", 2, "--bots greedy,random"),
        ("--bots random,remote:ada", 1, "need `seti tournament`"),
        ("--bots random,missing.py", 1, 'entrant 2: no bot file "missing.py"'),
        ("--bots random,random --resume", 1, "--out"),
        ("--bots random,random --ship .", 2, "needs --scheduler"),
        ("--bots random,random --scheduler=", 1, "--scheduler is empty"),
    ],
)
def test_a_slip_gets_one_line(capfd, flags, status, complaint):
    assert main(["simulate", *flags.split()]) == status
    (line,) = capfd.readouterr().err.splitlines()
    assert complaint in line


@pytest.mark.slow
def test_the_sprt_stops_at_the_same_game_at_any_concurrency(tmp_path):
    flags = ("--bots", "random,players.py:Raises", "--sprt", "--elo1", 200, "--seed", 1)
    alone = simulation(with_bots(tmp_path), *flags, status=1)
    assert alone["sprt"]["verdict"] == "better"
    more = ("--concurrency", 3, "--out", "out", "--replays", 0)
    assert simulation(tmp_path, *flags, *more, status=1) == alone
    assert len(files(tmp_path / "out/games")) == alone["games"]


@pytest.mark.slow
@pytest.mark.parametrize("concurrency", [1, 2])
def test_with_a_clock_a_bot_that_hangs_loses_on_time(tmp_path, concurrency):
    flags = ("--bots", "players.py:Hangs,players.py:Witness", "--games", 1, "--clock", "2+0.5")
    more = ("--concurrency", concurrency, "--out", "out", "--replays", 0)
    rows = by_name(simulation(with_bots(tmp_path), *flags, *more, status=1))
    assert rows["players.py:Hangs"]["failures_by_fault"] == {"timeout": 1}
    record = read_record(tmp_path / "out/games/0001.seti")
    verify_record(record)
    assert record.results[0].ending == SEAT_ENDING_TIMED_OUT
    clocks = json.loads((tmp_path / "out/logs/0001-seat1.log").read_text())["clocks"]
    assert {increment for _, increment in clocks} == {0.5}
    assert 2 < max(left for left, _ in clocks) < 2 + 5 * 0.5


@pytest.mark.slow
def test_a_bot_that_takes_its_worker_with_it_forfeits_that_game_alone(tmp_path):
    flags = ("--bots", "players.py:Dies,random", "--games", 4, "--concurrency", 2, "--out", "out")
    done = seti(with_bots(tmp_path), "simulate", *flags, "--replays", 0, "--json")
    rows = by_name(json.loads(done.stdout))
    assert done.returncode == 1
    assert "Game 1 was played again: its worker process was killed by signal 9" in done.stderr
    assert rows["players.py:Dies"]["failures_by_fault"] == {"crash": 2}
    assert (rows["random"]["games"], rows["random"]["failures"]) == (4, 0)
    assert read_record(tmp_path / "out/games/0001.seti").results[0].ending == SEAT_ENDING_FORFEITED


@pytest.mark.slow
def test_killed_workers_change_no_result(tmp_path):
    flags = ("--bots", "players.py:WaitsForAFile,players.py:Casual", "--games", 4, "--seed", 1)
    with started(with_bots(tmp_path), "simulate", *flags, "--concurrency", 2, "--json") as director:
        wait_until((tmp_path / "thinking").exists)
        for worker in psutil.Process(director.pid).children():
            for player in worker.children():
                player.kill()
        (tmp_path / "go").touch()
        printed, said = director.communicate()
    assert director.returncode == 0
    assert "was played again" in said
    assert without_times(json.loads(printed)) == simulation(tmp_path, *flags)


@pytest.mark.slow
def test_ctrl_c_stops_a_bot_that_hangs_and_the_printed_command_goes_on(tmp_path):
    (with_bots(tmp_path) / "limit").write_text("2")
    flags = ("--bots", "players.py:Stalls,random", "--games", 4, "--out", "out", "--replays", 0)
    with started(tmp_path, "simulate", *flags) as director:
        wait_until((tmp_path / "stalled").exists)
        director.send_signal(signal.SIGINT)
        said = director.communicate()[1]
    assert (director.returncode, len(journal(tmp_path / "out"))) == (130, 2)
    (tmp_path / "limit").unlink()
    assert seti(tmp_path, *said.splitlines()[-1].split()[1:]).returncode == 0
    assert [game["number"] for game in journal(tmp_path / "out")] == [1, 2, 3, 4]
