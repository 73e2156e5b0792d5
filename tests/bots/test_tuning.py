import subprocess
import sys

import pytest

from seti_bots.evaluation import TUNED, Weights
from seti_bots.tuning.regression import Regression
from seti_bots.tuning.self_play import self_play

pytestmark = pytest.mark.slow


def tune(*arguments):
    command = [sys.executable, "-m", "seti_bots.tuning", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_few_games_pull_a_spoilt_weight_back():
    spoilt = Weights({**TUNED.by_name, "publicity": [w + 4 for w in TUNED.by_name["publicity"]]})
    regression = Regression(spoilt)
    for seed in range(4):
        for seat, positions in enumerate(self_play(TUNED, seed).positions):
            regression.add(positions, seat)
    fitted = regression.solve().by_name["publicity"]
    assert fitted[1:4] == pytest.approx(TUNED.by_name["publicity"][1:4], abs=2)


def test_the_command_writes_weights_that_load(tmp_path):
    done = tune("--out", tmp_path / "weights.toml", "--generations", 2, "--games", 1)
    assert done.returncode == 0, done.stderr
    assert "generation 2" in done.stdout
    assert Weights.parse((tmp_path / "weights.toml").read_text()).by_name["credit"][0] > 0


def test_bad_starting_weights_get_one_line_and_overwrite_nothing(tmp_path):
    (tmp_path / "mine.toml").write_text("credit = 3")
    done = tune("--start", tmp_path / "mine.toml", "--out", tmp_path / "mine.toml")
    assert done.returncode == 1
    cause = "the weight 'credit' must be a list of 6 numbers"
    assert done.stderr == f"error: {tmp_path / 'mine.toml'}: {cause}\n"
    assert (tmp_path / "mine.toml").read_text() == "credit = 3"


def test_the_weights_replace_no_other_kind_of_file(tmp_path):
    (tmp_path / "bot.py").write_text("import random")
    done = tune("--out", tmp_path / "bot.py", "--generations", 1, "--games", 1)
    assert (done.returncode, (tmp_path / "bot.py").read_text()) == (1, "import random")
    assert "holds no weights" in done.stderr
