"""Tournaments on a hosted server, with players who come by invitation."""

import asyncio
import json
from contextlib import aclosing

import pytest

from loadtest import release
from seti.v1.lobby_service_pb2 import InboxState
from seti_bots import load_bot
from seti_client import Admin, Client
from seti_records import read_record, verify_record
from tests.arena.running import by_name, journal, seti, tournament, with_bots
from tests.support.server_processes import ReplicaProcess

pytestmark = pytest.mark.slow


ADMIN = "the operator's own token"


@pytest.fixture(params=["now"])
async def server(request, start_server):
    """Its registration is open, unless the parameter ends in "closed"."""
    settings = {"admin_token": ADMIN}
    if request.param.endswith("closed"):
        settings["registration"] = "closed"
    if request.param.startswith("1.0"):
        with ReplicaProcess(python=release.python(), **settings) as replica:
            await replica.ready()
            yield replica
    else:
        yield await start_server(**settings)


@pytest.fixture
async def guests(server):
    """Creates a player, who answers each invitation in the way given. Returns their token."""
    tasks = []

    async def attend(player, answer):
        answered = set()
        async with aclosing(player.inbox()) as inbox:
            async for entry in inbox:
                if entry.state == InboxState.INBOX_STATE_INVITED and entry.game.id not in answered:
                    answered.add(entry.game.id)
                    await answer(player, entry.game.id)

    async def add(name, answer=None):
        _, token = await Admin(client.with_token(ADMIN)).create_player(name)
        if answer:
            tasks.append(asyncio.create_task(attend(client.with_token(token), answer)))
        return token

    async with Client(server.address) as client:
        yield add
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def plays(player, game_id):
    await player.play_bot(game_id, load_bot("random")())


async def declines(player, game_id):
    await player.leave_game(game_id)


async def resigns(player, game_id):
    async with player.play(game_id) as seat:
        async for update in seat:
            if update.legal_actions:
                await seat.resign()


async def run(server, folder, *flags, **environment):
    hosted = ("--server", server.address, "--name", "host", "--out", "out", "--replays", 0)
    folder.mkdir(exist_ok=True)
    flags = (*flags, *hosted, "--seed", 1)
    return by_name(await asyncio.to_thread(tournament, folder, *flags, **environment))


async def test_tables_with_a_remote_entrant_get_fresh_secret_deals(server, guests, tmp_path):
    await guests("น้ำฝน", plays)
    await guests("Ada", plays)
    bots = "random,random,remote:น้ำฝน,remote:ada"
    rows = await run(server, tmp_path, "--bots", bots, "--players", 2, "--games", 12)
    assert all((row["games"], row["failures"]) == (6, 0) for row in rows.values())
    records = [read_record(path) for path in (tmp_path / "out/games").iterdir()]
    for record in records:
        verify_record(record)
        assert record.seed_chosen == (set(record.names) == {"random", "random#2"})
    assert len({record.seed for record in records}) == 11
    thinking = json.loads((tmp_path / "out/results.json").read_text())["thinking"]
    assert all(thinking[name]["seconds"] > 0 for name in rows)


async def test_remote_entrants_play_the_solo_game_on_secret_deals(server, guests, tmp_path):
    await guests("Ada", plays)
    await guests("Bob", declines)
    bots = "random,remote:ada,remote:bob"
    rows = await run(server, tmp_path, "--bots", bots, "--solo", 2, "--games", 3)
    failures = {name: row["failures"] for name, row in rows.items()}
    assert failures == {"rival": 0, "random": 0, "ada": 0, "bob": 1}
    records = [read_record(path) for path in sorted((tmp_path / "out/games").iterdir())]
    assert [record.seed_chosen for record in records] == [True, False, False]
    assert {(record.rules.solo, record.names[1]) for record in records} == {(2, "rival")}


async def test_one_who_stays_away_forfeits_while_the_other_games_go_on(server, guests, tmp_path):
    await guests("ghost")
    # A game must end within the wait for the ghost, and bots that pass play the shortest one.
    bots = ("--bots", "remote:ghost,a=players.py:Passer,b=players.py:Passer")
    flags = (*bots, "--players", 2, "--games", 6, "--remote-timeout", 15, "--concurrency", 1)
    rows = await run(server, with_bots(tmp_path), *flags)
    assert (rows["ghost"]["failures_by_fault"], rows["ghost"]["wins"]) == ({"absent": 4}, 0)
    assert rows["a"]["failures"] == rows["b"]["failures"] == 0
    first_to_end = journal(tmp_path / "out")[0]
    assert first_to_end["number"] > 1
    assert {seat["entrant"] for seat in first_to_end["seats"]} == {1, 2}


async def test_declining_or_resigning_forfeits_and_the_table_plays_on(server, guests, tmp_path):
    await guests("shy", declines)
    await guests("quitter", resigns)
    rows = await run(server, tmp_path, "--bots", "remote:shy,random,random", "--games", 3)
    assert (rows["shy"]["failures_by_fault"], rows["shy"]["mean_rank"]) == ({"absent": 3}, 3)
    (tmp_path / "out").rename(tmp_path / "first")
    rows = await run(server, tmp_path, "--bots", "remote:quitter,random", "--games", 2)
    assert (rows["quitter"]["failures_by_fault"], rows["random"]["wins"]) == ({"resigned": 2}, 2)


async def test_an_unknown_player_is_found_before_any_game(server, tmp_path):
    flags = ("--bots", "random,remote:nobody", "--server", server.address, "--name", "host")
    done = await asyncio.to_thread(seti, tmp_path, "tournament", *flags)
    assert done.returncode == 1
    assert 'entrant 2: the server has no player "nobody"' in done.stderr
    assert not (tmp_path / "results").exists()


async def test_a_tournament_takes_the_servers_older_revision_unless_it_names_another(
    start_server, tmp_path
):
    server = await start_server(rules_revision=1)
    flags = ("--bots", "random,random", "--players", 2, "--games", 2, "--server", server.address)

    newer = ("--rules", "house,revision=2", "--name", "host", "--out", "refused")
    refused = await asyncio.to_thread(seti, tmp_path, "tournament", *flags, *newer)

    assert refused.returncode != 0
    assert "--rules house,revision=1" in refused.stderr
    rows = await run(server, tmp_path, *flags[:6])
    assert [row["games"] for row in rows.values()] == [2, 2]


@pytest.mark.parametrize("server", ["1.0 closed"], indirect=True)
async def test_remote_entrants_alone_need_no_registration(server, guests, tmp_path):
    await guests("ada", plays)
    await guests("shy", declines)
    flags = ("--bots", "remote:ada,remote:shy", "--games", 2)
    token = await guests("host")
    rows = await run(server, tmp_path, *flags, SETI_TOKEN=token)
    assert (rows["ada"]["wins"], rows["shy"]["failures_by_fault"]) == (2, {"absent": 2})

    flags = ("--bots", "remote:ada,random", "--server", server.address)
    done = await asyncio.to_thread(seti, tmp_path, "tournament", *flags, SETI_TOKEN=token)
    assert "Enter each bot as remote:PLAYER" in done.stderr


@pytest.mark.parametrize("server", ["closed"], indirect=True)
async def test_the_organisers_token_is_all_that_any_machine_needs(server, guests, tmp_path):
    token, flags = await guests("host"), ("--bots", "random,random", "--games", 1)
    machines = (run(server, tmp_path / name, *flags, SETI_TOKEN=token) for name in "ab")
    for rows in await asyncio.gather(*machines):
        assert [(row["games"], row["failures"]) for row in rows.values()] == [(1, 0), (1, 0)]
    assert not list(tmp_path.glob("*/config"))


@pytest.mark.parametrize("server", ["1.0"], indirect=True)
async def test_on_the_first_release_each_machine_registers_once(server, guests, tmp_path):
    token = await guests("host")
    flags = ("--bots", "random,random", "--games", 1)
    for folder, machine in ("1a", "2b", "3b"):
        config = str(tmp_path / machine)
        await run(server, tmp_path / folder, *flags, SETI_TOKEN=token, SETI_CONFIG_DIR=config)
    assert len(server.logged("player registered")) == 1 + 2 + 2
