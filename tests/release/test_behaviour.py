"""The same commands give a program the same results in both versions, under revision 1."""

import asyncio
import json
import random
from pathlib import Path

import pytest

from tests.support.server_clients import eventually
from tests.support.server_processes import read_metric_families

pytestmark = pytest.mark.slow
RECORD = Path(__file__).parents[1] / "formats" / "record-1.seti"
FIVE = "a=random,b=random,c=random,d=random,e=random"
# The first two are for people, and the last names the revision that the test asks for.
_MAY_DIFFER = ("label", "text", "rules")


def only_as_in(old, new):
    """The newer document without the keys that it has gained."""
    if isinstance(old, dict):
        return {
            key: old[key] if key in _MAY_DIFFER else only_as_in(old[key], new[key]) for key in old
        }
    if isinstance(old, list):
        return [only_as_in(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize(
    "command",
    [
        "simulate --bots random,random,random --games 3 --seed 1",
        f"tournament --bots {FIVE} --format gauntlet --games 13 --players 3 --seed 1 --dry-run",
        "cards",
        f"replay {RECORD.name}",
        f"replay {RECORD.name} --at 50 --ask random",
    ],
)
async def test_a_json_document_only_gains_keys(old, new, command):
    words = [RECORD if word == RECORD.name else word for word in command.split()]
    pinned = ["--rules", "house,revision=1"] * ("--bots" in words)
    before, now = await asyncio.gather(old.json(*words), new.json(*words, *pinned))
    assert only_as_in(before, now) == before


@pytest.mark.parametrize("way", ["piped", "script"])
async def test_prepared_input_makes_the_same_moves(old, new, way):
    rng = random.Random(1)
    # Any prompt takes some of these. A script stops at a line that fits nothing.
    words = ["1", "2", "3", "5", "8", "s", "t", "b", "r", "la", "e", "p", "y"]
    opening = ["tuck 106", "move 1.1 1.2", "move venus", "orbit", "s"]
    rest = rng.choices(words, k=120) if way == "piped" else ["1"] * 20
    flags = ("--seed", 2, "--bots", "random", *["--script", "-"] * (way == "script"))

    async def moves(version, rules):
        save = version.folder / f"{rules}.json"
        typed = "\n".join(opening + rest)
        await version.seti("play", *flags, "--rules", rules, "--save", save, typed=typed)
        return json.loads(save.read_text())["actions"]

    before, now = await asyncio.gather(moves(old, "house"), moves(new, "house,revision=1"))
    assert before[5] == "skip"
    assert len(before) > 30
    assert now == before


async def metrics_of(server):
    """Each metric's name and type, even if it has no sample yet."""
    (started,) = await eventually(lambda: server.logged("serving metrics"))
    families = read_metric_families(started["address"])
    return {(each.name, each.type) for each in families if each.name.startswith("seti_")}


async def test_every_metric_is_still_there(old_server, start_replica):
    before = await metrics_of(old_server)
    assert {("seti_moves", "counter"), ("seti_queue_tickets", "gauge")} <= before
    assert before - await metrics_of(await start_replica(metrics_listen="127.0.0.1:0")) == set()
