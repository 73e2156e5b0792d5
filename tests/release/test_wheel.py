"""What a user gets who installs the project outside its checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.replay_pages import replay_in

ROOT = Path(__file__).parents[2]
_WHAT_IS_COMPILED = """
from inspect import isfunction
import seti_engine as engine
from seti_bots.evaluation import Evaluation
state = engine.FastState(engine.new_game())
assert Evaluation(state, 0).value(state) > 0
print(engine.is_compiled(), not isfunction(type(state).clone), not isfunction(Evaluation.value))
"""
_OPEN_AN_ARCHIVE = """
import asyncio, sqlite3, seti_server
async def main():
    async with seti_server.embedded_server(archive="sqlite:///games.db", archive_timeout=120):
        sqlite3.connect("games.db").execute("SELECT * FROM games")
asyncio.run(main())
"""


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"SETI_COMPILE": ""} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.tools
def test_a_wheel_built_from_the_tracked_files_runs_a_tournament_elsewhere(tmp_path):
    source, elsewhere = tmp_path / "source", tmp_path / "elsewhere"
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0")[:-1]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    elsewhere.mkdir()
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    pip, seti = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/seti"
    run(pip, "wheel", "--no-deps", source, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    shutil.rmtree(source)

    shipped = set(zipfile.ZipFile(wheel).namelist())
    assert {f"seti/v1/{schema.name}" for schema in ROOT.glob("proto/seti/v1/*.proto")} <= shipped
    assert {"seti/v1/state_pb2.pyi", "seti_client/py.typed", "seti_text/py.typed"} <= shipped
    assert {"seti_web/static/common/api.js", "seti_web/templates/base.html"} <= shipped
    assert "seti_text/languages/th.po" in shipped
    assert {"seti_learn/py.typed", "seti_learn/_compiled/source.sha256"} <= shipped

    assert not wheel.name.endswith("none-any.whl")

    run(pip, "install", wheel, cwd=tmp_path)
    assert run(seti, "--version", cwd=elsewhere).endswith("(engine compiled)\n")
    flags = ["--bots", "greedy,random", "--games", "2", "--seed", "1", "--out", "out", "--json"]
    result = json.loads(run(seti, "tournament", *flags, cwd=elsewhere))
    assert {row["name"]: row["wins"] for row in result["standings"]} == {"greedy": 2, "random": 0}
    run(seti, "replay", "out", "--verify", cwd=elsewhere)
    assert replay_in((elsewhere / "out" / "replays" / "0001.html").read_text("utf-8")).steps
    assert "greedy" in (elsewhere / "out" / "report.html").read_text("utf-8")
    run(tmp_path / "venv/bin/python", "-c", _OPEN_AN_ARCHIVE, cwd=elsewhere)

    def compiled(**variables):
        return run(python, "-c", _WHAT_IS_COMPILED, cwd=elsewhere, **variables).split()

    def edit(name):
        (file,) = tmp_path.glob(f"venv/lib/*/site-packages/{name}")
        file.write_text(file.read_text("utf-8") + "# edited\n", "utf-8")

    python = tmp_path / "venv/bin/python"
    assert compiled() == ["True", "True", "True"]
    assert compiled(SETI_COMPILE="0") == ["False", "False", "False"]
    edit("seti_bots/evaluation/gold.py")
    assert compiled() == ["True", "True", "False"]
    edit("seti_engine/game/cards/instants.py")
    assert compiled() == ["False", "False", "False"]
