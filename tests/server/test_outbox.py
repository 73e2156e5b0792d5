"""What those who follow games, such as the lobby and the ratings, can rely on."""

import pytest

from seti.v1 import game_pb2 as table
from seti_server.errors import StoreUnavailableError, newer_format
from seti_server.store.packing import pack
from tests.support.server_clients import OVER, ada_and_bob, eventually, start_game, to_act


async def play_briefly(server):
    players = await ada_and_bob(server.address)
    game_id = await start_game(players, seed=b"secret")
    actor, _ = await to_act(players, game_id)
    await actor.SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 0})
    for player in players:
        await player.Resign(game_id=game_id)


@pytest.mark.parametrize("failure", [StoreUnavailableError("down"), newer_format("A rating")])
async def test_every_change_but_a_move_arrives_in_order_even_after_a_failure(
    start_server, store_url, failure
):
    server = await start_server(redis=store_url)
    seen, failures = [], [failure] * 2

    async def follow(game):
        if game.version == 1 and failures:
            raise failures.pop()
        seen.append(game)

    server.replica.outbox.follow(follow)
    await play_briefly(server)

    await eventually(lambda: seen and seen[-1].status in OVER)
    assert list(dict.fromkeys(game.version for game in seen)) == [0, 1, 3, 4]
    assert seen[-1].status == table.GAME_STATUS_FINISHED
    assert not any(game.settings.seed for game in seen)


async def test_a_faulty_follower_holds_up_no_other(server):
    seen = []

    async def faulty(game):
        raise ZeroDivisionError

    async def sound(game):
        seen.append(game.status)

    server.replica.outbox.follow(faulty)
    server.replica.outbox.follow(sound)
    await play_briefly(server)

    await eventually(lambda: table.GAME_STATUS_FINISHED in seen)
    assert server.replica.metrics.registry.get_sample_value("seti_faults_total") == len(seen)


async def test_a_change_in_a_newer_format_is_left_for_a_newer_replica(
    start_server, redis_url, redis_server
):
    redis, outbox, seen = redis_server.client, "seti:{p0}:outbox", []
    server = await start_server(redis=redis_url)

    async def follow(game):
        seen.append(game.id)

    server.replica.outbox.follow(follow)
    known = pack(table.Game(id="known"))
    newer = bytes([known[0] + 1]) + known[1:]
    redis.rpush(outbox, known, b"\1\xff", newer)

    await eventually(lambda: redis.llen(outbox) <= 1)
    assert (set(seen), redis.lrange(outbox, 0, -1)) == ({"known"}, [newer])
