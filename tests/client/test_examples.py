"""The examples, and the code in the docs, against a real server."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from seti.v1.record_pb2 import SeatEnding
from seti_cli.main import main
from tests.client.tables import hasty, outcome, process

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "clients" / "examples"
SNIPPETS = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "sdk.md").read_text(), re.DOTALL)


@pytest.fixture
async def server(start_server):
    return await start_server(fill_bot="random")


@pytest.fixture(scope="module")
def node_bot(tmp_path_factory):
    """The command of the Node.js example, installed in a copy of its place in the repository."""
    root = tmp_path_factory.mktemp("node")
    (root / "proto").symlink_to(ROOT / "proto")
    folder = root / "clients" / "examples" / "node"
    shutil.copytree(EXAMPLES / "node", folder, ignore=shutil.ignore_patterns("node_modules"))
    install = ["npm", "install", "--no-audit", "--no-fund", f"--cache={root / 'cache'}"]
    subprocess.run(install, cwd=folder, check=True)
    return "node", str(folder / "bot.mjs")


def at(address, **variables):
    return os.environ | {"SETI_SERVER": address, "SETI_NAME": "example"} | variables


async def plays_through_a_broken_connection(command, relay, ada):
    """The example is matched with ada, who cuts its connection once in every round."""
    async with process(*command, env=at(relay.address, SETI_FILL_AFTER_MS="600000")) as child:
        game = await ada.find_match(2)
        rounds = set()
        async with ada.play(game.id) as seat:
            async for update in seat:
                if update.view.table.round not in rounds:
                    rounds.add(update.view.table.round)
                    relay.cut()
                if update.legal_actions:
                    await seat.act(hasty(update.legal_actions))
        status, out, err = await outcome(child)
    theirs = seat.game.results[1 - update.seat]
    assert status == 0, err
    assert f"rank {theirs.rank}, {theirs.score} points" in out
    assert theirs.ending == SeatEnding.SEAT_ENDING_FINISHED
    assert relay.connections > 1


async def test_the_bare_stub_example_plays_to_the_end(relay, ada):
    await plays_through_a_broken_connection(
        [sys.executable, EXAMPLES / "bare_stubs.py"], relay, ada
    )


@pytest.mark.parametrize(
    ("version", "saying"), [("0", "has no version"), ("update.version + 1", "not yet at")]
)
async def test_a_client_that_answers_with_a_wrong_version_is_told_and_does_not_hang(
    server, version, saying
):
    source = (EXAMPLES / "bare_stubs.py").read_text()
    assert source.count("version=update.version,") == 1
    source = source.replace("version=update.version,", f"version={version},")
    variables = at(server.address, SETI_FILL_AFTER_MS="0")
    async with process(sys.executable, "-c", source, env=variables) as child:
        status, _, err = await outcome(child)
    assert status == 1
    assert saying in err


@pytest.mark.slow
async def test_the_text_example_plays_to_the_end_by_reading_and_typing(server):
    command = [sys.executable, EXAMPLES / "text_player.py", "--language=th"]
    variables = at(server.address, PYTHONUTF8="1")
    async with process(*command, stdin=subprocess.PIPE, env=variables) as child:

        async def answer(line):
            child.stdin.write(f"{line}\n".encode())
            try:
                return (await child.stdout.readuntil(b"\n> ")).decode()
            except asyncio.IncompleteReadError as end:
                return end.partial.decode()

        shown = (await child.stdout.readuntil(b"\n> ")).decode()
        assert (await answer("fly")).startswith('"fly" ไม่ใช่แอ็กชัน')
        while shown.endswith("> "):
            choices = re.findall(r"^  ([a-z][-a-z0-9. ]*) = ", shown, re.MULTILINE)
            shown = await answer("pass" if "pass" in choices else choices[0])
        status, _, err = await outcome(child)
    assert (status, err) == (0, "")
    assert shown.endswith("เกมจบแล้ว\n")


@pytest.mark.tools
async def test_the_node_example_plays_to_the_end(node_bot, relay, ada):
    await plays_through_a_broken_connection(node_bot, relay, ada)


@pytest.mark.tools
def test_the_node_example_passes_every_check(node_bot):
    assert main(["check-client", "--timeout=120", "--", *node_bot]) == 0


@pytest.mark.tools
async def test_the_grpcurl_walk_through_plays_to_the_end(server):
    async with process("sh", EXAMPLES / "grpcurl.sh", env=at(server.address)) as child:
        status, out, err = await outcome(child)
    assert status == 0, err
    assert "seti.v1.GameService\n" in out
    assert "ERROR_REASON_VERSION_AHEAD" in out
    assert "GAME_STATUS_FINISHED" in out.partition("== The result")[2]


@pytest.mark.slow
@pytest.mark.parametrize("snippet", SNIPPETS, ids=["script", "asyncio", "undo"])
async def test_the_code_of_the_sdk_page_plays_to_the_end(server, snippet):
    code = snippet.replace("127.0.0.1:50051", server.address)
    async with process(sys.executable, "-c", code) as child:
        status, out, err = await outcome(child)
    assert (status, err) == (0, "")
    assert re.fullmatch(r"\[-?\d+, -?\d+\]", out.splitlines()[-1])
