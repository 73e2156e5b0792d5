"""Restarts, outages, damaged data and a full Redis, with the servers in this process."""

import asyncio
import random
import signal

import pytest

import seti_engine as engine
from seti.v1 import game_pb2 as table
from seti.v1.storage_pb2 import StoredGame
from seti_server import StartupError, embedded_server
from tests.support.matchmaking import next_of
from tests.support.redis_relay import RedisRelay
from tests.support.redis_servers import RedisServer, free_port
from tests.support.server_clients import (
    OVER,
    ada_and_bob,
    eventually,
    health_becomes,
    health_of,
    play_out,
    refusal,
    register,
    start_game,
    succeeds,
    to_act,
)

FIRST = {"version": 1, "action_index": 0}


def key_of(redis_server, kind, game_id):
    (key,) = redis_server.client.keys(f"*:{kind}:{game_id}")
    return key


def tamper(redis_server, game_id, change):
    key = key_of(redis_server, "game", game_id)
    stored = StoredGame.FromString(redis_server.client.hget(key, "snapshot"))
    change(stored)
    redis_server.client.hset(key, mapping={"commit": "new", "snapshot": stored.SerializeToString()})


async def play_alongside(players, game_id, state, rng, until):
    """Make the same random moves on the server and on `state`."""
    while not until(state):
        player = players[engine.to_act(state)]
        update = (await player.GetUpdate(game_id=game_id)).update
        engine.restore_steps(update.view.table)
        assert update.view == engine.view(state, update.seat)
        action = rng.choice(update.legal_actions)
        answer = {"version": update.version, "action": action}
        await player.SubmitAction(game_id=game_id, answer=answer)
        engine.apply(state, action)


async def test_a_game_goes_on_after_a_restart_in_the_middle_of_a_cards_effect(
    start_server, redis_url
):
    state, rng = engine.new_game(2, b"seed"), random.Random(3)
    async with embedded_server(redis=redis_url, redis_timeout=30) as first:
        players = await ada_and_bob(first.address)
        game_id = await start_game(players, seed=b"seed")
        await play_alongside(
            players, game_id, state, rng, lambda s: s.table.in_play and s.table.prompt.card
        )

    second = await start_server(redis=redis_url)
    players = [player.at(second.address) for player in players]
    await play_alongside(players, game_id, state, rng, engine.is_over)

    results = (await players[0].GetGame(game_id=game_id)).game.results
    assert [result.score for result in results] == list(engine.scores(state))


async def test_a_move_on_a_warm_replica_is_one_round_trip(start_server, redis_url, redis_server):
    async with RedisRelay(redis_server.port) as relay:
        players = await ada_and_bob((await start_server(redis=relay.url)).address)
        game_id = await start_game(players)
        actor, _ = await to_act(players, game_id)
        stream = await actor.attach(game_id)
        await stream.update()
        relay.requests.clear()

        await stream.answer(1, action_index=0)

        # Every commit or load names the log. The periodic check for lost wake-ups doesn't.
        assert b"".join(relay.requests).count(f"log:{game_id}".encode()) == 1


async def test_a_move_that_redis_refuses_is_neither_acknowledged_nor_shown(start_server):
    with RedisServer() as redis:
        players = await ada_and_bob((await start_server(redis=redis.url)).address)
        game_id = await start_game(players)
        actor, _ = await to_act(players, game_id)
        watching = actor.WatchGame(game_id=game_id)
        await next_of(watching, "update")

        redis.client.config_set("min-replicas-to-write", 1)
        with refusal("UNAVAILABLE"):
            await actor.SubmitAction(game_id=game_id, answer=FIRST)
        redis.client.config_set("min-replicas-to-write", 0)

        await actor.Resign(game_id=game_id)
        shown = await next_of(watching, "update")
        assert table.SEAT_STATUS_RESIGNED in [seat.status for seat in shown.game.seats]


async def test_a_lost_wake_up_is_recovered(start_server, redis_url, redis_server):
    here, there = [(await start_server(redis=redis_url)).address for _ in range(2)]
    ada, bob = await ada_and_bob(here)
    game_id = await start_game([ada, bob])
    stream = await bob.at(there).attach(game_id)
    await stream.update()
    redis_server.client.delete(key_of(redis_server, "watchers", game_id))

    await ada.Resign(game_id=game_id)

    assert (await stream.update()).version == 2


async def test_streams_start_again_when_the_store_goes_back_in_time(
    start_server, redis_url, redis_server
):
    here, there = [(await start_server(redis=redis_url)).address for _ in range(2)]
    players = await ada_and_bob(here)
    game_id = await start_game(players)
    keys = [key_of(redis_server, kind, game_id) for kind in ("game", "log")]
    backup = {key: redis_server.client.dump(key) for key in keys}
    actor, _ = await to_act(players, game_id)
    stream = await actor.attach(game_id)
    await stream.answer(1, action_index=0)
    await stream.update(lambda update: update.version == 2)

    with redis_server.client.pipeline() as restoring:
        for key, value in backup.items():
            restoring.restore(key, 0, value, replace=True)
        restoring.execute()
    # Another history, with the same version numbers.
    await actor.at(there).SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 1})

    with refusal("RECONNECT"):
        await stream.update()


@pytest.mark.parametrize("damage", ["noise", "cut short", "empty", "not a hash"])
async def test_a_corrupt_snapshot_stops_that_game_alone(
    start_server, redis_url, redis_server, damage
):
    server = await start_server(redis=redis_url)
    ada, bob = await ada_and_bob(server.address)
    damaged, sound = [await start_game([ada, bob]) for _ in range(2)]
    redis, key = redis_server.client, key_of(redis_server, "game", damaged)
    if damage == "not a hash":
        redis.set(key, "text")
    else:
        snapshots = {"noise": b"\xff" * 99, "cut short": redis.hget(key, "snapshot")[:-2]}
        redis.hset(key, mapping={"commit": "new", "snapshot": snapshots.get(damage, b"")})
    redis.zadd(key.replace(f"game:{damaged}".encode(), b"deadlines"), {damaged: 0})

    for call in (ada.GetGame, ada.GetUpdate, ada.Resign):
        with refusal("GAME_CORRUPT", damaged):
            await call(game_id=damaged)

    assert [game.id for game in await server.replica.games.get_many([damaged, sound])] == [sound]
    assert (await ada.Resign(game_id=sound)).game.version == 2
    await eventually(lambda: redis.ttl(key) > 0)


@pytest.mark.parametrize("noticed", ["answering", "attaching"])
async def test_an_engine_fault_aborts_that_game_alone(
    start_server, redis_url, redis_server, noticed
):
    ada, bob = await ada_and_bob((await start_server(redis=redis_url)).address)
    broken, sound = [await start_game([ada, bob]) for _ in range(2)]
    actor, _ = await to_act([ada, bob], broken)
    other = await (bob if actor is ada else ada).attach(broken)
    await other.update()

    def spoil(stored):
        stored.state.table.steps[-1].position = 9999

    tamper(redis_server, broken, spoil)
    if noticed == "answering":
        with refusal("GAME_OVER"):
            await actor.SubmitAction(game_id=broken, answer=FIRST)
    else:
        with refusal("INTERNAL"):
            await (await actor.attach(broken)).update()

    async def aborted():
        game = (await ada.GetGame(game_id=broken)).game
        return game.abort_reason == table.ABORT_REASON_FAULT

    await eventually(aborted)
    assert (await ada.Resign(game_id=sound)).game.version == 2


@pytest.mark.parametrize("part", ["format", "rules"])
async def test_a_game_from_a_newer_server_is_refused_and_left_as_it_is(
    start_server, redis_url, redis_server, part
):
    ada, bob = await ada_and_bob((await start_server(redis=redis_url)).address)
    game_id = await start_game([ada, bob])

    def upgrade(stored):
        stored.format = 3 if part == "format" else stored.format
        stored.state.rules_revision += part == "rules"

    tamper(redis_server, game_id, upgrade)

    with refusal("NEWER_FORMAT", "upgrade"):
        await ada.Resign(game_id=game_id)
    assert redis_server.client.hget(key_of(redis_server, "game", game_id), "commit") == b"new"


async def test_a_game_that_ended_under_older_rules_gives_its_record_as_it_was_played(
    start_server, redis_url, redis_server
):
    ada, bob = await ada_and_bob((await start_server(redis=redis_url)).address)
    game_id = await start_game([ada, bob], rules=engine.parse_rules("house,revision=1"))
    last, _ = await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))

    def age(stored):
        # With another deal, the log no longer replays, as after a change to the rules.
        stored.seed = b"another deal"

    tamper(redis_server, game_id, age)

    record = (await ada.GetRecord(game_id=game_id)).record
    whole = (await ada.GetUpdate(game_id=game_id)).update
    assert record.rules_revision == whole.game.rules_revision == 1
    assert record.results == last.game.results
    assert len(record.decisions) == last.version - 1
    assert whole.view == last.view


async def test_a_redis_in_a_newer_format_is_refused_at_the_start(
    start_server, redis_url, redis_server
):
    redis_server.client.set("seti:format", 2)
    with pytest.raises(StartupError, match="newer format"):
        await start_server(redis=redis_url)
    await start_server(redis=redis_url, redis_prefix="other")


async def test_an_unreachable_redis_is_named_without_its_password(start_server):
    port = free_port()
    with pytest.raises(StartupError, match=f"can't use Redis at 127.0.0.1:{port}") as failure:
        await start_server(redis=f"redis://:hunter2@127.0.0.1:{port}")
    assert "hunter2" not in str(failure.value)


async def test_a_full_redis_refuses_new_games_and_lets_the_others_finish(start_server):
    with RedisServer() as redis:
        server = await start_server(redis=redis.url)
        ada, bob = await ada_and_bob(server.address)
        game_id = await start_game([ada, bob])

        redis.client.config_set("maxmemory", 1)

        with refusal("STORE_FULL"):
            await ada.CreateGame(settings={"players": 2})
        with refusal("STORE_FULL"):
            await register(server.address, "Eve")
        await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))
        assert (await ada.GetRecord(game_id=game_id)).record.results
        assert await health_of(server.address) == "SERVING"
        redis.client.config_set("maxmemory", 0)
        await ada.CreateGame(settings={"players": 2})
        assert server.replica.metrics.registry.get_sample_value("seti_faults_total") == 0


@pytest.mark.slow
@pytest.mark.parametrize("how", ["killed", "frozen"])
async def test_an_outage_of_redis_fails_calls_ends_by_itself_and_is_charged_to_nobody(
    start_server, how
):
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        address = (await start_server(redis=redis.url, redis_timeout=2, outage_grace=600)).address
        players = await ada_and_bob(address)
        game_id = await start_game(players, time_control={"bank_ms": 600_000})
        loop = asyncio.get_running_loop()
        asked_at = loop.time()
        actor, before = await to_act(players, game_id)

        redis.kill() if how == "killed" else redis.process.send_signal(signal.SIGSTOP)
        down_at = loop.time()
        await health_becomes(address, "NOT_SERVING")
        assert await health_of(address, "liveness") == "SERVING"
        with refusal("UNAVAILABLE"):
            await actor.GetGame(game_id=game_id)
        await eventually(lambda: loop.time() > down_at + 3)
        redis.start() if how == "killed" else redis.process.send_signal(signal.SIGCONT)
        await health_becomes(address, "SERVING")

        await eventually(lambda: succeeds(actor.SubmitAction(game_id=game_id, answer=FIRST)))
        after = (await actor.GetUpdate(game_id=game_id)).update
        charged = before.clocks_ms[before.seat] - after.clocks_ms[before.seat]
        assert charged <= (down_at - asked_at + 1) * 1000


async def test_time_with_every_replica_down_is_charged_to_nobody(
    start_server, redis_url, redis_server
):
    async with embedded_server(redis=redis_url, redis_timeout=30) as first:
        players = await ada_and_bob(first.address)
        game_id = await start_game(players, time_control={"bank_ms": 600_000})
    # Move all that Redis knows of time an hour into the past.
    redis, hour = redis_server.client, 3_600_000
    for clock in redis.keys("*:clock"):
        redis.hincrby(clock, "seen", -hour)
        redis.hincrby(clock, "resume", -hour)
        redis.hincrby(clock, "lost", -hour)

    second = await start_server(redis=redis_url, outage_grace=600)

    players = [player.at(second.address) for player in players]
    actor, update = await to_act(players, game_id)
    await actor.SubmitAction(game_id=game_id, answer=FIRST)
    after = (await actor.GetUpdate(game_id=game_id)).update
    assert after.status not in OVER
    assert min(after.clocks_ms) == min(update.clocks_ms) > 300_000


async def test_a_built_in_bot_that_fails_forfeits_its_seat_and_the_game_goes_on(
    start_server, redis_url, redis_server
):
    address = (await start_server(redis=redis_url)).address
    ada, bob = await ada_and_bob(address)
    seats = [{"built_in_bot": "random"}, {"player_name": "Ada"}]
    game = (await bob.CreateGame(seats=seats, organise_only=True)).game

    def rename(stored):
        stored.game.seats[0].name = "retired"

    tamper(redis_server, game.id, rename)

    ended = (await play_out(ada, game.id)).game
    assert ended.seats[0].status == table.SEAT_STATUS_FORFEITED
    assert [result.rank for result in ended.results] == [2, 1]
