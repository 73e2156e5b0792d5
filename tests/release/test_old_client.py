"""The SDK, terminal and director of version 1.0 play on our server."""

import shlex
from pathlib import Path

import pytest

import seti_engine as engine
from loadtest.release import ROOT
from seti_records import read_record, state_at, verify_record
from tests.support.server_clients import Caller, eventually

pytestmark = pytest.mark.slow
PROGRAM = Path(__file__).with_name("old_program.py")
EXEC_BOT = ROOT / "loadtest" / "released_bot.py"


def stand_ins_sent(record):
    """At how many decisions a bot was sent other steps than the game's own."""
    state, count = state_at(record, 1), 0
    for decision in record.decisions:
        sent = engine.View.FromString(engine.SerializedViews(state).of(decision.seat))
        count += sent.table.steps != state.table.steps
        engine.apply(state, decision.action)
    return count


async def test_its_sdk_queues_and_its_bots_look_ahead_under_the_newest_rules(old, server):
    await old.run("-P", PROGRAM, server.address)

    record = read_record(old.folder / "greedy.seti")
    verify_record(record)
    assert record.rules_revision == engine.RULES_REVISION
    assert stand_ins_sent(record) > 0

    async def both_are_rated():
        return len((await Caller(server.address).ListLeaderboard()).profiles) == 2

    await eventually(both_are_rated)
    leaders = await old.json("leaderboard", "--server", server.address)
    assert {(row["name"], row["rated_games"]) for row in leaders} == {("ada", 1), ("bob", 1)}


async def test_an_exec_bot_looks_ahead_with_its_engine_under_the_newest_rules(old, new):
    bot = f"old=exec:{shlex.join([old.python, '-P', str(EXEC_BOT), 'greedy'])}"
    flags = ("--bots", f"{bot},random", "--games", 1, "--seed", 1, "--out", "out", "--replays", 0)
    assert (await new.json("simulate", *flags))["forfeited_games"] == 0
    assert stand_ins_sent(read_record(new.folder / "out" / "games" / "0001.seti")) > 0


async def test_its_terminal_plays_and_says_why_it_cannot_verify_newer_rules(old, server):
    table = ("--server", server.address, "--name", "ada", "--create", "--bots", "random")
    flags = ("--script", "-", "--then", "random", "--record", "game.seti")
    played = await old.seti("play", *table, *flags, typed="board\nhand\n1\n")
    assert "Final scores" in played

    assert "Final scores" in await old.seti("replay", "game.seti")
    refusal = await old.seti("replay", "game.seti", "--verify", status=1)
    assert f"played under revision {engine.RULES_REVISION} of the rules" in refusal


async def test_its_director_and_its_greedy_bot_finish_a_tournament(old, server):
    flags = ("--bots", "greedy,random", "--games", 2, "--seed", 1, "--clock", "1h+1m")
    document = await old.json("tournament", *flags, "--server", server.address, "--out", "out")
    rows = {row["name"]: (row["wins"], row["failures"]) for row in document["standings"]}
    assert rows == {"greedy": (2, 0), "random": (0, 0)}
    assert (old.folder / "out" / "replays" / "0002.html").exists()


async def test_under_revision_1_its_director_gets_the_same_games_and_verifies_them(
    old, start_server
):
    server = await start_server(rules_revision=1)
    flags = ("--bots", "random,random,random", "--games", 3, "--seed", 1)
    hosted = ("--server", server.address, "--out", "out", "--clock", "1h+1m", "--replays", 0)

    document = await old.json("tournament", *flags, *hosted)

    assert document["standings"] == (await old.json("simulate", *flags))["standings"]
    assert "3 of 3 records verified" in await old.seti("replay", "out", "--verify")
