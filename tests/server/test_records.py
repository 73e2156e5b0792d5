"""Fair deals, records, and what is left of a game afterwards."""

import asyncio
import hashlib
import hmac

import seti_engine as engine
from seti_records import verify_record
from tests.support.server_clients import (
    Caller,
    ada_and_bob,
    eventually,
    play_out,
    refusal,
    register,
    start_game,
)


async def test_the_record_reveals_the_seed_whose_hash_was_published(address, ada, bob):
    game_id = await start_game([ada, bob])
    at_the_start = (await ada.GetGame(game_id=game_id)).game
    assert not at_the_start.settings.seed
    with refusal("GAME_NOT_FINISHED"):
        await ada.GetRecord(game_id=game_id)
    last, _ = await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))

    record = (await Caller(address).GetRecord(game_id=game_id)).record

    assert len(record.seed) == 32
    assert hmac.digest(record.salt, record.seed, hashlib.sha256) == at_the_start.seed_hash
    assert list(record.results) == list(last.game.results)
    assert list(record.names) == ["Ada", "Bob"]
    assert record.ByteSize() <= 100_000
    verify_record(record)
    assert (await ada.GetRecord(game_id=game_id)).record == record


async def test_a_chosen_seed_is_in_the_creators_record_alone(address, ada, bob):
    game_id = await start_game([ada, bob], seed=b"my own seed")
    for player in (ada, bob):
        await player.Resign(game_id=game_id)

    mine = (await ada.GetRecord(game_id=game_id)).record
    assert mine.seed == engine.seed_bytes(b"my own seed")
    published = (await bob.GetGame(game_id=game_id)).game.seed_hash
    assert hmac.digest(mine.salt, mine.seed, hashlib.sha256) == published
    for other in (bob, Caller(address)):
        record = (await other.GetRecord(game_id=game_id)).record
        assert record.seed_chosen
        assert (record.seed, record.salt) == (b"", b"")


async def test_a_built_in_bot_plays_its_seat_to_the_end(start_server, redis_url):
    ada = await register((await start_server(redis=redis_url)).address, "Ada")
    game = (await ada.CreateGame(seats=[{"built_in_bot": "Random"}, {}])).game
    assert (game.seats[0].name, game.seats[0].built_in_bot) == ("random", True)

    await play_out(ada, game.id)

    record = (await ada.GetRecord(game_id=game.id)).record
    assert {made.seat for made in record.decisions if not made.autopilot} == {0, 1}
    verify_record(record)


async def test_nothing_of_a_game_stays_in_redis_after_its_retention(
    start_server, redis_url, redis_server
):
    address = (await start_server(redis=redis_url, record_retention=0.2)).address
    ada, bob = await ada_and_bob(address)
    game_id = await start_game([ada, bob])
    await (await ada.attach(game_id)).update()
    for player in (ada, bob):
        await player.Resign(game_id=game_id)

    def left():
        patterns = (f"*{game_id}*", "*:deadlines", "*:outbox*", "seti:held:*")
        return [key for pattern in patterns for key in redis_server.client.keys(pattern)]

    await eventually(lambda: not left())
    with refusal("GAME_NOT_FOUND"):
        await ada.GetRecord(game_id=game_id)
