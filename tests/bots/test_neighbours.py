"""Two versions of a bot share a process, and each keeps the modules of its own folder."""

import json
import subprocess
import sys

import pytest

from tests.arena.running import seti

POLICY = """
class Model:
    def version(self):
        return {version!r}
"""
MODEL = b"cpolicy\nModel\n)\x81."
BOT = """
import multiprocessing, pathlib, pickle, sys
from concurrent.futures import ProcessPoolExecutor
HERE = pathlib.Path(__file__).parent
sys.path.append(str(HERE / "src"))
import layers.first

def check(*_):
    model = pickle.loads((HERE / "model.pickle").read_bytes())
    import layers.first
    assert model.version() == layers.first.Model().version() == HERE.name, "another bot's code"
    return pickle.loads(pickle.dumps(model))

class Plain:
    def __init__(self):
        check()
    def choose(self, view, actions):
        check()
        return next((action for action in actions if action.HasField("pass_round")), actions[0])

class Late(Plain):
    def __init__(self):
        pass
    async def choose(self, view, actions):
        return super().choose(view, actions)

class Pooled(Plain):
    def on_start(self, seat, seed):
        for method in ("spawn", "forkserver"):
            with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
                assert pool.submit(check).result().version() == HERE.name
"""


@pytest.fixture
def folder(tmp_path):
    for version in ("old", "new"):
        (tmp_path / version / "src/layers").mkdir(parents=True)
        (tmp_path / version / "bot.py").write_text(BOT)
        (tmp_path / version / "model.pickle").write_bytes(MODEL)
        for module in ("policy.py", "src/layers/first.py"):
            (tmp_path / version / module).write_text(POLICY.format(version=version))
    return tmp_path


def run(folder, script):
    prelude = "from seti_bots import load_bot, play_game\n"
    done = subprocess.run(
        [sys.executable, "-c", prelude + script], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_files_modules_and_the_calling_program_each_keep_their_own(folder):
    specs = ["../old/bot.py:Late", "bot:Late", "../old/bot.py:Plain", "bot.py:Plain"]
    run(
        folder / "new",
        f"import policy, sys; makers = [load_bot(spec) for spec in {specs}]\n"
        "play_game([make() for make in makers], seed=1)\n"
        "assert sys.modules['policy'] is policy",
    )


def test_calls_that_overlap_leave_the_import_path_as_it_was(folder):
    for version in ("old", "new"):
        (folder / version / "waits.py").write_text(
            "import asyncio\nclass Waits:\n"
            "    async def choose(self, view, actions): await asyncio.sleep(0); import policy"
        )
    run(
        folder,
        "import asyncio, sys\n"
        "bots = [load_bot(f'{version}/waits.py')() for version in ('old', 'new')]\n"
        "async def both(): await asyncio.gather(*(bot.choose(None, []) for bot in bots))\n"
        "before = sorted(sys.path); asyncio.run(both()); assert sorted(sys.path) == before",
    )


@pytest.mark.slow
@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_models_unpickle_and_pools_start_in_both_commands(folder, command):
    bots = "old/bot.py:Plain,new/bot.py:Pooled"
    done = seti(folder, command, "--bots", bots, "--games", 1, "--json")
    assert done.returncode == 0, done.stderr
    assert [row["failures"] for row in json.loads(done.stdout)["standings"]] == [0, 0]
