import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import seti_engine as engine
from seti.v1.record_pb2 import SEAT_ENDING_RESIGNED
from seti_cli.main import main
from seti_learn import DatasetError, Decisions, action_mask, observe, read_dataset
from seti_records import state_at, write_record
from tests.support.recorded_games import recorded_game

SAMPLE = Path(__file__).parents[1] / "formats" / "dataset-1"


@pytest.fixture
def dataset(tmp_path, monkeypatch, capsys):
    """Runs the command. Returns what it printed, or its complaints."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, out="out", status=0):
        assert main(["dataset", *map(str, arguments), "--out", out]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def whole(folder="out", rng=None):
    shards = [vars(shard) for shard in read_dataset(folder, rng)]
    return Decisions(**{name: np.concatenate([it[name] for it in shards]) for name in shards[0]})


def test_a_row_is_a_decision_as_its_seat_saw_it(dataset):
    record = recorded_game(players=3)
    write_record(record, "game.seti")
    printed = json.loads(dataset("game.seti", "--json"))
    assert printed == {"games": 1, "decisions": len(record.decisions), "left_out": 0}

    rows, state = whole(), state_at(record, 1)
    scores = [result.score for result in record.results]
    for row, decision in enumerate(record.decisions):
        if row % 20 == 0:
            seat, own = decision.seat, scores[decision.seat]
            assert np.array_equal(rows.observations[row], observe(engine.view(state, seat)))
            assert np.array_equal(rows.masks[row], action_mask(engine.legal_actions(state)))
            assert engine.action_of(rows.actions[row]) == decision.action
            assert (rows.seats[row], rows.scores[row]) == (seat, own)
            assert rows.ranks[row] == record.results[seat].rank
            assert rows.outcomes[row] == sum(np.sign(own - other) for other in scores) / 2
        engine.apply(state, decision.action)


def test_other_players_and_the_autopilot_are_left_out(dataset):
    record = recorded_game()
    record.results[1].ending = SEAT_ENDING_RESIGNED
    own = [decision for decision in record.decisions if decision.seat == 1]
    own[-1].autopilot = True
    write_record(record, "game.seti")
    dataset("game.seti", "--name", "Bea")
    assert whole().seats.tolist() == [1] * (len(own) - 1)
    assert "decision by Zed" in dataset("game.seti", "--name", "Zed", out="none", status=1)


def test_bots_games_repeat_with_their_seed_and_shuffling_keeps_rows_whole(dataset):
    play = ("--bots", "random", "--solo", 1, "--games", 3)
    for out, seed in ("a", 1), ("b", 1), ("c", 2):
        dataset(*play, "--seed", seed, out=out)
    a, b, c = whole("a"), whole("b", np.random.default_rng(1)), whole("c")
    assert set(a.games) == {0, 1, 2}
    assert not a.seats.any()

    def rows(it):
        return [*zip(it.actions, it.games, map(bytes, it.observations), strict=True)]

    assert rows(a) != rows(b)
    assert sorted(rows(a)) == sorted(rows(b))
    assert not {row[2] for row in rows(a)} & {row[2] for row in rows(c)}


def test_bad_records_are_named_and_the_others_are_written(dataset):
    Path("games").mkdir()
    seedless, illegal, rescored, good = (recorded_game() for _ in range(4))
    seedless.ClearField("seed")
    illegal.decisions[0].action.pass_round.SetInParent()
    rescored.results[0].score += 1
    for number, record in enumerate((seedless, illegal, rescored, good)):
        write_record(record, f"games/{number}.seti")
    Path("games/4.seti").write_text("hello")

    lines = dataset("games", "absent.seti", status=1).splitlines()
    causes = ["0.seti: .*no seed", "1.seti: decision 1 is not", "2.seti: .*its results"]
    causes += ["4.seti: this is not the record", "can't read absent.seti", "5 of the 6 records"]
    assert all(re.search(cause, line) for cause, line in zip(causes, lines, strict=True))
    assert whole().games.tolist() == [3] * len(good.decisions)


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ([], 2, "name some records, or give --bots"),
        (["a.seti", "--games", 2], 2, "--games is for new games"),
        (["--bots", "random", "--name", "Ada"], 2, "--name chooses among"),
        (["--bots", "random", "--games", 0], 2, "at least 1"),
        (["--bots", "gredy"], 1, 'Did you mean "greedy"'),
        (["--bots", "random", "--players", 5], 1, "2 to 4 players"),
        (["."], 1, "no *.seti records"),
    ],
)
def test_a_bad_command_is_explained_and_writes_nothing(dataset, arguments, status, complaint):
    assert complaint in dataset(*arguments, status=status)
    assert not Path("out").exists()


def test_a_folder_with_files_in_it_is_left_alone(dataset):
    shutil.copytree(SAMPLE, "out")
    assert "not an empty folder" in dataset("--bots", "random", status=1)
    assert np.array_equal(whole().actions, whole(SAMPLE).actions)


def test_a_bot_that_fails_leaves_the_games_before_it(dataset):
    Path("tiring.py").write_text(
        "games = iter(range(2))\n"
        "class Tiring:\n"
        "    def on_start(self, seat, seed): next(games)\n"
        "    def choose(self, view, actions): return actions[-1]\n"
    )
    complaint = dataset("--bots", "tiring.py", "--solo", 1, status=1)
    assert "a bot failed in game 2: StopIteration" in complaint
    assert set(whole().games) == {0, 1}


def test_without_the_extra_the_command_says_how_to_get_it(dataset, monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    assert 'pip install ".[learn]"' in dataset("--bots", "random", status=1)


def manifest(**changes):
    def change(folder):
        file = folder / "dataset.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | changes))

    return change


def shard(change):
    def rewrite(folder):
        with np.load(SAMPLE / "shard-00000.npz") as arrays:
            np.savez(folder / "shard-00000.npz", **change(dict(arrays)))

    return rewrite


def write(name, content):
    return lambda folder: (folder / name).write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (manifest(format_version=2, shards="in parts"), "Upgrade seti"),
        (manifest(observation_version=2), "Upgrade seti"),
        (manifest(action_count=engine.ACTION_COUNT + 1), "Upgrade seti"),
        (manifest(shards=-1), "damaged. shards"),
        (manifest(shards=10**12), "is missing"),
        (write("dataset.json", b"{"), "damaged"),
        (write("dataset.json", b" " * 2**21), "too large"),
        (lambda folder: (folder / "dataset.json").unlink(), "no data set"),
        (write("shard-00000.npz", b"PK"), "cut short or damaged"),
        (shard(lambda arrays: {"actions": arrays["actions"]}), "damaged"),
        (shard(lambda arrays: arrays | {"ranks": arrays["ranks"][1:]}), "damaged"),
        (shard(lambda arrays: arrays | {"ranks": arrays["ranks"].astype(object)}), "damaged"),
        (shard(lambda arrays: arrays | {"ranks": arrays["ranks"].astype(str)}), "damaged"),
    ],
)
def test_a_damaged_or_newer_data_set_is_explained(tmp_path, damage, complaint):
    damage(folder := shutil.copytree(SAMPLE, tmp_path / "copy"))
    with pytest.raises(DatasetError, match=complaint):
        whole(folder)


@pytest.mark.parametrize("rows", [10**6, 10**13])
def test_an_array_that_claims_to_be_huge_is_refused(tmp_path, rows):
    folder = shutil.copytree(SAMPLE, tmp_path / "copy")
    header = {"descr": "|u1", "fortran_order": False, "shape": (rows, 1000)}
    with (
        zipfile.ZipFile(folder / "shard-00000.npz", "w") as archive,
        archive.open("observations.npy", "w") as member,
    ):
        np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(DatasetError, match="damaged"):
        whole(folder)


def test_masks_from_a_shorter_table_of_actions_are_widened(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "copy")
    manifest(action_count=3000)(folder)
    shard(lambda arrays: arrays | {"masks": arrays["masks"][:, :3000]})(folder)
    expected = whole(SAMPLE).masks
    expected[:, 3000:] = False
    assert np.array_equal(whole(folder).masks, expected)


_WRITE_AND_READ = """
import re, sys
from pathlib import Path
from seti_cli.main import main
from seti_learn import read_dataset
games = sys.argv[1]
main(["dataset", "--bots", "random", "--seed", "1", "--games", games, "--out", games])
print(sum(len(shard.actions) for shard in read_dataset(games)))
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(tmp_path):
    def run(games):
        command = [sys.executable, "-c", _WRITE_AND_READ, str(games)]
        return map(int, subprocess.check_output(command, cwd=tmp_path).split()[-2:])

    (few, small_kb), (many, large_kb) = run(24), run(100)
    # A decision is 11 KB as it is stored, and 35 KB as it is read.
    assert many > few + 20_000
    assert large_kb - small_kb < 3 * (many - few)
