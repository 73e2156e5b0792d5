"""The retention, and the operator's purges and erasures."""

import asyncio

import pytest

from seti.v1.game_pb2 import SEAT_STATUS_FORFEITED
from seti_records import verify_record
from seti_server.games.records import Records
from tests.support.archives import (
    ADMIN,
    finished,
    ids_in,
    left_the_store,
    listed_ids,
    sqlite_at,
)
from tests.support.matchmaking import pages, rated_game
from tests.support.server_clients import Caller, eventually, refusal, register, start_game

NAME = "Zoë Quixote"


async def kept_for_one(player):
    """A finished game whose seats' players never asked for it."""
    seats = [{"player_name": "ada"}, {"player_name": "bob"}]
    game = (await player.CreateGame(seats=seats, organise_only=True)).game
    for seat in (0, 1):
        game = (await player.ForfeitSeat(game_id=game.id, seat=seat)).game
    return game


async def test_games_past_the_retention_are_deleted(start_server, server, archive_url, ada, bob):
    await left_the_store(server, game := await finished([ada, bob]))
    await start_server(archive=archive_url, archive_retention=0.001)

    async def deleted():
        return not await listed_ids(ada)

    await eventually(deleted)
    with refusal("GAME_NOT_FOUND"):
        await ada.GetRecord(game_id=game.id)


async def test_a_purge_reaches_the_archive_and_the_games_on_their_way(
    server, operator, ada, bob, eve, monkeypatch
):
    archived = [await kept_for_one(eve), await finished([eve, bob])]
    await left_the_store(server, *archived)
    found = await pages(operator.ListPlayerGames, "games", name="eve", page_size=1)
    assert ids_in(found) == [game.id for game in archived[::-1]]
    built, go_on, build = asyncio.Event(), asyncio.Event(), Records.without_names

    async def build_and_wait(*arguments):
        record = await build(*arguments)
        built.set()
        await go_on.wait()
        return record

    monkeypatch.setattr(Records, "without_names", build_and_wait)
    fresh = [await kept_for_one(eve)]
    await built.wait()
    fresh.append(await finished([eve, bob]))
    await server.replica.outbox.catch_up()

    done = await operator.PurgePlayerGames(name="eve")

    assert (done.deleted, done.kept_for_others) == (2, 2)
    go_on.set()
    await left_the_store(server, *fresh)
    for own, shared in (archived, fresh):
        assert (await bob.GetRecord(game_id=shared.id)).record.names == ["Eve", "Bob"]
        with refusal("GAME_NOT_FOUND"):
            await bob.GetGame(game_id=own.id)
    assert (await operator.PurgePlayerGames(name="bob")).deleted == 2
    assert await listed_ids(ada) == []


async def everything_shown(player, games):
    replies = [
        await player.ListLeaderboard(),
        await player.ListGames(),
        *[game for page in await pages(player.ListHistory, "games") for game in page],
        *[await player.GetGame(game_id=game_id) for game_id in games],
    ]
    return b"".join(reply.SerializeToString() for reply in replies)


async def test_an_erased_name_is_left_nowhere(server, operator, redis_server, ada, bob):
    zoe = await register(server.address, NAME)
    games = [await rated_game(zoe, ada), *[await finished([zoe, ada]) for _ in range(2)]]
    await left_the_store(server, *games)
    running = await start_game([ada, zoe, bob])
    invitation = (await ada.CreateGame(seats=[{}, {"player_name": NAME}], listed=True)).game
    games.append(await finished([zoe, ada]))
    game_ids = [running, invitation.id, *(game.id for game in games)]
    assert NAME.encode() in await everything_shown(ada, game_ids)

    assert (await operator.ErasePlayer(name=NAME.upper())).games == 6

    await left_the_store(server, *games)
    shown = await everything_shown(ada, game_ids)
    shown += (await ada.ListFinishedGames()).SerializeToString()
    for game in games:
        record = (await ada.GetRecord(game_id=game.id)).record
        assert sorted(record.names) == ["(erased)", "Ada"]
        verify_record(record)
    redis_server.client.config_set("rdbcompression", "no")
    stored = {key: redis_server.client.dump(key) or b"" for key in redis_server.client.scan_iter()}
    assert b"Ada" in shown
    assert any(b"Ada" in value for value in stored.values())
    assert not [key for key, value in stored.items() if NAME.encode() in value]
    assert NAME.encode() not in shown
    assert zoe.id.partition("-")[0].encode() not in shown
    seat = (await bob.GetUpdate(game_id=running)).update.game.seats[1]
    assert (seat.name, seat.status) == ("(erased)", SEAT_STATUS_FORFEITED)
    with refusal("UNAUTHENTICATED"):
        await zoe.GetPlayer()
    with refusal("PLAYER_NOT_FOUND"):
        await operator.ErasePlayer(name=NAME)

    newcomer = await register(server.address, NAME)
    await left_the_store(server, theirs := await finished([newcomer, ada]))
    assert await listed_ids(ada, player_name=NAME) == [theirs.id]


async def test_a_name_is_erased_without_an_archive(start_server, store_url):
    address = (await start_server(redis=store_url, admin_token=ADMIN)).address
    ada, zoe = [await register(address, name) for name in ("Ada", NAME)]
    game = await rated_game(zoe, ada)
    seats = [{"player_name": (await zoe.GetSeatPlayer(seat=0)).player.name}, {}]
    seated = (await zoe.CreateGame(seats=seats, organise_only=True)).game
    assert NAME in seated.seats[0].name
    assert NAME in (await ada.GetRecord(game_id=game.id)).record.names

    await Caller(address, ADMIN).ErasePlayer(name=NAME)

    assert NAME not in (await ada.GetRecord(game_id=game.id)).record.names
    assert NAME.encode() not in await everything_shown(ada, [game.id, seated.id])


async def test_the_name_of_a_player_who_is_long_gone_is_erased(start_server, sqlite_url):
    earlier = await start_server(archive=sqlite_url, keep_archived=0.001)
    game = await finished([await register(earlier.address, name) for name in ("Ada", NAME)])
    await left_the_store(earlier, game)
    later = Caller((await start_server(archive=sqlite_url, admin_token=ADMIN)).address)
    assert await listed_ids(later, player_name=NAME) == [game.id]

    assert (await Caller(later.address, ADMIN).ErasePlayer(name=NAME)).games == 1

    with sqlite_at(sqlite_url) as database:
        dump = "\n".join(database.iterdump())
    assert b"Ada".hex().upper() in dump
    assert NAME.encode().hex().upper() not in dump


@pytest.mark.parametrize("call", ["ErasePlayer", "PurgePlayerGames"])
async def test_a_replica_that_would_miss_the_archive_removes_nothing(
    start_server, redis_url, sqlite_url, call
):
    await start_server(redis=redis_url, archive=sqlite_url)
    address = (await start_server(redis=redis_url, admin_token=ADMIN)).address
    ada = await register(address, "Ada")

    with refusal("NO_ARCHIVE", "has --archive"):
        await getattr(Caller(address, ADMIN), call)(name="Ada")
    assert (await ada.GetPlayer()).player.name == "Ada"
