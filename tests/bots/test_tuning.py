import subprocess
import sys

import numpy as np
import pytest

import seti_engine as engine
from seti_bots.evaluation import TUNED, Evaluation, Weights
from seti_bots.tuning.experience import Experience
from seti_bots.tuning.model import Model
from seti_bots.tuning.self_play import self_play

pytestmark = pytest.mark.slow


def tune(*arguments):
    command = [sys.executable, "-m", "seti_bots.tuning", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_few_games_pull_a_spoilt_weight_back():
    spoilt = Weights({**TUNED.by_name, "publicity": [w + 4 for w in TUNED.by_name["publicity"]]})
    seats = [seat for seed in "abcdefghijkl" for seat in self_play(TUNED, seed).positions]
    model = Model(spoilt, np.random.default_rng(0))
    experience = Experience(seats, model.columns)
    model.scale_new_terms(experience)
    for _ in range(400):
        model.fit(experience, rate=0.005, shrinking=0.025, averaging=0.002)

    def worth(weights):
        return Evaluation(engine.new_game(players=4, seed=1), 0, weights).worth("publicity")

    assert worth(model.weights()) == pytest.approx(worth(TUNED), abs=2)
    assert worth(spoilt) > worth(TUNED) + 3


def test_one_seed_gives_the_same_weights_on_any_number_of_processes(tmp_path):
    files = {1: tmp_path / "one.toml", 2: tmp_path / "two.toml"}
    for processes, out in files.items():
        done = tune("--out", out, "--generations", 2, "--games", 6, "--processes", processes)
        assert done.returncode == 0, done.stderr
        assert "generation 2" in done.stdout
    assert files[1].read_text() == files[2].read_text()
    assert Weights.parse(files[1].read_text()).by_name["credit"][0] > 0


def test_it_starts_from_learned_weights_with_a_term_added(tmp_path):
    (tmp_path / "mine.toml").write_text(f"new_term = [1, 1, 1, 1, 1, 0]\n{TUNED.text()}")
    out = tmp_path / "out.toml"
    done = tune("--start", tmp_path / "mine.toml", "--out", out, "--generations", 1, "--games", 1)
    assert done.returncode == 0, done.stderr
    assert "new_term" in Weights.parse(out.read_text()).by_name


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
