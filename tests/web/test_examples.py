"""Whole games by other people's clients: the stock connect-es, and curl as docs/http.md uses it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.client.tables import outcome, process
from tests.support.http_clients import Visitor

pytestmark = pytest.mark.tools

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def connect_client(tmp_path_factory):
    """The example's command, with its code generated in a copy of its place in the repository."""
    root = tmp_path_factory.mktemp("connect")
    for name in ("proto", "node_modules"):
        (root / name).symlink_to(ROOT / name)
    folder = Path("clients", "examples", "connect")
    shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("node_modules"))
    path = f"{ROOT / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["buf", "generate"], cwd=root / folder, env=os.environ | {"PATH": path}, check=True
    )
    return "node", root / folder / "play.mjs"


@pytest.mark.parametrize("protocol", ["json", "binary", "grpc-web"])
async def test_connect_es_plays_a_whole_game_and_reads_a_typed_error(
    server, start_gateway, connect_client, protocol
):
    url = (await start_gateway(server)).url

    async def play_as(name):
        variables = {"SETI_URL": url, "SETI_PROTOCOL": protocol, "SETI_NAME": name}
        async with process(*connect_client, env=os.environ | variables) as child:
            return await outcome(child)

    status, out, err = await play_as("Ada")
    assert status == 0, err
    game_id, score = re.fullmatch(r"Game (\w+): rank \d, (-?\d+) points\n", out).groups()
    result = (await Visitor(url).call("GetGame", gameId=game_id))["game"]["results"][0]
    assert (result["ending"], result["score"]) == ("SEAT_ENDING_FINISHED", int(score))
    status, _, err = await play_as("Ada")
    assert (status, err.partition(":")[0]) == (1, "NAME_TAKEN")


async def test_the_manuals_walk_through_with_curl_plays_to_the_end(server, start_gateway):
    url = (await start_gateway(server)).url
    page = (ROOT / "docs" / "http.md").read_text("utf-8")
    section = page.partition("## A game with curl")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    script = script.replace("http://127.0.0.1:8080", url)
    async with process("sh", "-euc", script, env={"PATH": os.environ["PATH"]}) as child:
        status, out, err = await outcome(child)
    assert (status, err) == (0, "")
    assert "ERROR_REASON_VERSION_AHEAD" in out
    assert out.count('"ending":"SEAT_ENDING_FINISHED"') == 2
