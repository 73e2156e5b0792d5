"""One value in Redis that can't be read costs no more than what it held."""

import pytest

from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import MatchOpening, Swap
from tests.support.matchmaking import matched, names, next_of, pages, players_on, rated_game
from tests.support.server_clients import Caller, eventually, refusal

# Bytes that are no message, and bytes that are an empty one.
damages = pytest.mark.parametrize("damage", [b"\1\xff", b"\1"])


@pytest.fixture
async def service(start_server, redis_url):
    (server, _), players = await players_on(
        start_server, redis_url, "ada bob cyd", show_up_timeout=600, queue_patience=0.001
    )
    return server, *players


@pytest.fixture
def redis(redis_server):
    return redis_server.client


def faults(server):
    return server.replica.metrics.registry.get_sample_value("seti_faults_total")


def key_of(player):
    return f"seti:player:{player.id.partition('-')[0]}"


async def board(server):
    found = await pages(Caller(server.address).ListLeaderboard, "profiles", page_size=2)
    return sorted(profile.name for page in found for profile in page)


@pytest.mark.parametrize("damage", [b"\xff", b"", b"\x08\x01", b"\x08\x02", "a list"])
async def test_an_unreadable_player_is_off_the_leaderboard_and_keeps_the_rating(
    service, redis, damage
):
    server, ada, bob, cyd = service
    await rated_game(ada, bob, cyd)
    sound = redis.get(key_of(ada))
    (redis.rpush if damage == "a list" else redis.set)("damage", damage)
    redis.rename("damage", key_of(ada))
    assert await board(server) == ["bob", "cyd"]
    assert bool(faults(server)) == (damage != b"\x08\x02"), "a newer format is no fault"
    redis.set(key_of(ada), sound)
    assert await board(server) == ["ada", "bob", "cyd"]


async def test_a_player_whose_record_is_empty_is_told_of_the_damage(service, redis):
    _, ada, _, _ = service
    redis.set(key_of(ada), b"")
    with refusal("INTERNAL", "damaged"):
        await ada.GetPlayer()


@damages
async def test_a_damaged_rating_starts_afresh_and_is_listed_once(service, redis, damage):
    server, ada, bob, cyd = service
    await rated_game(ada, bob, cyd)
    redis.hset(*redis.keys("*:profiles"), ada.id, damage)
    profile = (await ada.GetProfile()).profile
    assert (profile.place, profile.rating.mu) == (0, 25)
    assert faults(server)
    await rated_game(bob, ada)
    assert await board(server) == ["ada", "bob", "cyd"]
    assert [(await p.GetProfile()).profile.rated_games for p in (ada, bob)] == [1, 2]


@pytest.mark.parametrize("unreadable", [b"\1\xff", b"\1", b"\2"])
async def test_an_unreadable_rating_is_left_off_its_page(service, redis, unreadable):
    server, ada, bob, cyd = service
    await rated_game(ada, bob, cyd)
    [profiles] = redis.keys("*:profiles")
    redis.hset(profiles, ada.id, unreadable)
    assert await board(server) == ["bob", "cyd"]
    assert redis.hget(profiles, ada.id) == unreadable


@pytest.mark.parametrize("unreadable", [b"\1\xff", b"\1", b"\2", b""])
async def test_an_unreadable_past_game_is_left_out_of_its_history(service, redis, unreadable):
    _, ada, bob, _ = service
    games = [await rated_game(ada, bob) for _ in range(2)]
    shelf = f"seti:shelf:history:{ada.id}"
    [(newest, _)] = redis.zpopmax(shelf)
    redis.zadd(shelf, {newest.partition(b"\0")[0] + b"\0" + unreadable: 0})
    found = await pages(ada.ListHistory, "games", page_size=1)
    assert [game.game_id for page in found for game in page] == [games[0].id]


@damages
async def test_a_damaged_ticket_stops_neither_the_queue_nor_its_player(service, damage):
    server, ada, bob, cyd = service
    now = server.replica.now()
    ticket = Swap(ada.id, b"", damage, now, now + 10**6)
    assert await RedisTicketStore(server.replica.redis).swap([ticket])
    assert names(await matched([bob, cyd])) == ["bob", "cyd"]
    assert not (await ada.CancelTicket()).HasField("matched")
    assert (await next_of(ada.Queue(), "waiting")).queue_length == 1


@damages
async def test_a_damaged_match_is_closed(service, damage):
    server, *_ = service
    store = RedisTicketStore(server.replica.redis)
    assert await store.swap([], opening=MatchOpening("0123456789", damage, 0))

    async def closed():
        return not await store.match("0123456789")

    await eventually(closed)
