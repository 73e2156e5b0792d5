"""A game keeps its revision of the rules, and the operator can pin that of new games."""

import asyncio
import random

import pytest

import seti_engine as engine
from seti_records import verify_record
from seti_server import embedded_server
from seti_server.damage import Damage
from seti_server.metrics import Metrics
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.redis_store import RedisRatingStore
from tests.support.matchmaking import next_of, queued, recorded, started
from tests.support.server_clients import (
    OVER,
    Caller,
    ada_and_bob,
    play_out,
    refusal,
    register,
    start_game,
)

NEWEST = engine.RULES_REVISION
HOUSE = engine.parse_rules("house")


def house(revision):
    return engine.parse_rules(f"house,revision={revision}") if revision else HOUSE


@pytest.mark.parametrize(
    ("pinned", "asked", "expected"), [(NEWEST, 0, NEWEST), (NEWEST, 1, 1), (1, 0, 1), (1, 1, 1)]
)
async def test_a_new_game_gets_the_revision_asked_for_or_else_the_servers(
    start_server, pinned, asked, expected
):
    ada, bob = await ada_and_bob((await start_server(rules_revision=pinned)).address)
    created = (await ada.CreateGame(settings={"players": 2, "rules": house(asked)})).game
    matched = await next_of(bob.Queue(rules=house(asked), fill_after_ms=0), "matched")

    for game in (created, matched):
        assert (game.rules_revision, game.settings.rules) == (expected, house(asked))
    await bob.JoinGame(game_id=created.id)
    view = (await ada.GetUpdate(game_id=created.id)).update.view
    assert (view.rules_revision, view.table.rules) == (expected, house(asked))


@pytest.mark.parametrize(("pinned", "asked"), [(1, NEWEST), (NEWEST, 99)])
async def test_a_newer_revision_than_the_servers_is_refused(start_server, pinned, asked):
    ada = await register((await start_server(rules_revision=pinned)).address, "Ada")
    with refusal("INVALID_REQUEST", f"revision {pinned}"):
        await ada.CreateGame(settings={"players": 2, "rules": {"revision": asked}})
    with refusal("INVALID_REQUEST", f"revision {pinned}"):
        await ada.Queue(rules={"revision": asked}).read()


async def test_tickets_meet_if_they_lead_to_the_same_revision(server):
    ada, bob = await ada_and_bob(server.address)
    cyd = await register(server.address, "Cyd")
    older = await queued(cyd, players=[2], rules=house(1))
    streams = [ada.Queue(players=[2]), bob.Queue(players=[2], rules=house(NEWEST))]

    for stream in streams:
        assert {seat.name for seat in (await next_of(stream, "matched")).seats} == {"Ada", "Bob"}
    older.cancel()


async def test_the_catalog_is_that_of_the_revision_asked_for(start_server):
    ada = await register((await start_server(rules_revision=1)).address, "Ada")
    assert (await ada.GetCatalog()).catalog == engine.catalog(1)
    assert (await ada.GetCatalog(rules_revision=NEWEST)).catalog == engine.catalog(NEWEST)
    with refusal("INVALID_REQUEST", "not 99"):
        await ada.GetCatalog(rules_revision=99)


async def test_a_game_keeps_its_revision_when_the_pin_is_lifted(start_server, redis_url):
    ada, bob = await ada_and_bob((await start_server(redis=redis_url, rules_revision=1)).address)
    game_id = (await ada.CreateGame(settings={"players": 2})).game.id
    address = (await start_server(redis=redis_url)).address
    ada, bob = ada.at(address), bob.at(address)

    await bob.JoinGame(game_id=game_id)
    last, _ = await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))

    record = (await ada.GetRecord(game_id=game_id)).record
    assert last.game.rules_revision == last.view.rules_revision == record.rules_revision == 1
    verify_record(record)


@pytest.mark.slow
async def test_a_pinned_replica_and_one_of_the_first_release_serve_one_game(
    start_server, redis_url, released
):
    addresses = [(await start_server(redis=redis_url, rules_revision=1)).address, released.address]
    players, rng = await ada_and_bob(addresses[0]), random.Random(1)
    game_id, actor = await start_game(players, seed=b"seed"), 0

    while True:
        player = players[actor].at(rng.choice(addresses))
        update = (await player.GetUpdate(game_id=game_id)).update
        if update.status in OVER:
            break
        if update.legal_actions:
            answer = {"version": update.version, "action": rng.choice(update.legal_actions)}
            await player.at(rng.choice(addresses)).SubmitAction(game_id=game_id, answer=answer)
        actor = update.view.table.prompt.seat

    assert len(update.game.results) == 2
    verify_record((await players[0].GetRecord(game_id=game_id)).record)
    assert not [line for line in released.output.splitlines() if '"level": "error"' in line]


@pytest.mark.slow
async def test_the_first_releases_waiting_games_and_tickets_go_on(
    start_server, redis_url, released
):
    ada, bob = await ada_and_bob(released.address)
    game_id = (await ada.CreateGame(settings={"players": 2})).game.id
    ticket = await queued(ada, players=[2])
    address = (await start_server(redis=redis_url)).address
    bob = bob.at(address)

    assert (await bob.GetGame(game_id=game_id)).game.rules_revision == 1
    await bob.JoinGame(game_id=game_id)
    assert (await bob.GetUpdate(game_id=game_id)).update.view.rules_revision == 1

    ticket.cancel()
    released.kill()
    resumed = ada.at(address).Queue(players=[2])
    matched = await next_of(bob.Queue(players=[2]), "matched")
    assert (await next_of(resumed, "matched")).id == matched.id
    assert matched.rules_revision == NEWEST


@pytest.mark.slow
async def test_the_first_release_counts_into_season_one_and_its_players_are_listed(
    start_server, redis_url, released
):
    ada, bob = await ada_and_bob(released.address)
    token = "the operator's own token"
    async with embedded_server(redis=redis_url, redis_timeout=30, admin_token=token) as server:
        await Caller(server.address, token).StartSeason(number=2)
    game_id = (await started([ada, bob])).id
    await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))
    await recorded(game_id, ada, bob)

    server = await start_server(redis=redis_url, admin_token=token)
    anyone, operator = Caller(server.address), Caller(server.address, token)
    # As if the old replica had died before the outbox let go of the game.
    ladder = Ladder(RedisRatingStore(server.replica.redis), server.replica.now, Damage(Metrics()))
    await ladder.count((await anyone.GetGame(game_id=game_id)).game)
    first = (await anyone.ListLeaderboard(season=1)).profiles
    assert [profile.rated_games for profile in first] == [1, 1]
    assert first == (await ada.ListLeaderboard()).profiles
    assert not (await anyone.ListLeaderboard()).profiles
    assert {each.player.name for each in (await operator.ListPlayers()).players} == {"Ada", "Bob"}
