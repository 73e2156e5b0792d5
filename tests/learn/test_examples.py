"""The training examples at a tiny size, and the page's own code."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import seti_learn
from tests.arena.running import EXAMPLES, seti

PAGE = (Path(__file__).parents[2] / "docs" / "learning.md").read_text("utf-8")
_WITHOUT_TORCH = "raise ImportError('a trained bot must play without PyTorch')\n"
_IMPORT_ALL = """
import importlib, pkgutil, sys, seti_cli.dataset, seti_learn
for module in pkgutil.walk_packages(seti_learn.__path__, "seti_learn."):
    importlib.import_module(module.name)
print("seti_learn.openspiel" in sys.modules, "torch" in sys.modules)
"""


def python(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def enter_a_tournament(folder):
    Path(folder, "absent").mkdir()
    Path(folder, "absent", "torch.py").write_text(_WITHOUT_TORCH)
    flags = ("--bots", "net=out/bot.py,random", "--games", 2, "--seed", 1, "--clock", "600+10")
    done = seti(folder, "tournament", *flags, "--json", PYTHONPATH=str(folder / "absent"))
    assert done.returncode == 0, done.stderr
    rows = {row["name"]: row for row in json.loads(done.stdout)["standings"]}
    assert (rows["net"]["games"], rows["net"]["failures"]) == (2, 0)


@pytest.mark.tools
def test_imitation_learns_and_its_bot_enters_a_tournament(tmp_path):
    flags = ("--bots", "greedy", "--players", 2, "--games", 2, "--seed", 1, "--out", "games")
    assert seti(tmp_path, "dataset", *flags).returncode == 0
    script = EXAMPLES / "learning" / "imitation.py"
    printed = python(tmp_path, script, "games", "--epochs", "12", "--out", "out")
    agreement = [float(share) for share in re.findall(r"with ([\d.]+)%", printed)]
    assert agreement[-1] > agreement[0] + 5
    enter_a_tournament(tmp_path)


@pytest.mark.tools
def test_masked_ppo_runs_and_its_bot_enters_a_tournament(tmp_path):
    python(tmp_path, EXAMPLES / "learning" / "masked_ppo.py", "--steps", "4000", "--out", "out")
    enter_a_tournament(tmp_path)


@pytest.mark.tools
def test_sb3_passes_the_environment_and_trains_on_it_without_a_wrapper(tmp_path):
    check = """
import gymnasium, warnings
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
warnings.simplefilter("error", UserWarning)
check_env(gymnasium.make("seti_learn:Seti-v1", render_mode="ansi"), skip_render_check=False)
env = gymnasium.make("seti_learn:Seti-v1", solo=1, illegal="raise")
print(MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1).learn(64).num_timesteps)
"""
    assert python(tmp_path, "-c", check).split()[-1] == "64"


@pytest.mark.tools
def test_nothing_but_the_examples_imports_pytorch_where_it_is_installed(tmp_path):
    assert find_spec("torch")
    assert python(tmp_path, "-c", _IMPORT_ALL).split() == ["True", "False"]


def test_the_pages_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("greedy-games").symlink_to(Path(__file__).parents[1] / "formats" / "dataset-1")
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) > 4
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out


def test_the_page_gives_the_observations_size_and_its_groups_of_fields():
    assert f"{seti_learn.OBSERVATION_SIZE:,}" in PAGE
    names = list(seti_learn.LAYOUT)
    groups = re.findall(r"^\| `(\w+)` to `(\w+)` \|", PAGE, re.MULTILINE)
    assert [n for a, b in groups for n in names[names.index(a) : names.index(b) + 1]] == names
