"""The operator's list of players."""

import pytest

from seti_server.rpc.paging import page_token
from tests.support.matchmaking import pages, players_on, rated_game
from tests.support.redis_servers import RedisCluster
from tests.support.server_clients import Caller, refusal, register

OPERATOR = "the operator's own token"


async def check_the_list(start_server, url):
    names = ["ada", "bob", *(f"player{number}" for number in range(40))]
    servers, (ada, bob, *_) = await players_on(
        start_server, url, " ".join(names), admin_token=OPERATOR
    )
    operator = Caller(servers[0].address, OPERATOR)
    await rated_game(bob, ada)
    await operator.StartSeason(number=2)
    await rated_game(ada, bob)
    await operator.BanPlayer(name="bob")

    found = await pages(operator.ListPlayers, "players", page_size=10)
    listed = {each.player.name: each for page in found for each in page}
    assert sorted(listed) == sorted(names)
    assert max(map(len, found)) < 20
    assert listed["ada"].rating == (await ada.GetProfile()).profile.rating
    assert [(listed[n].rated_games, listed[n].player.banned) for n in names[:3]] == [
        (1, False),
        (1, True),
        (0, False),
    ]
    await operator.ResetRating(name="bob", season=1)
    assert [p.name for p in (await ada.ListLeaderboard(season=1)).profiles] == ["ada"]


async def test_every_player_is_listed_in_pages(start_server, store_url):
    await check_the_list(start_server, store_url)


@pytest.mark.slow
async def test_players_and_seasons_on_a_cluster(start_server):
    with RedisCluster() as cluster:
        await check_the_list(start_server, cluster.url)


@pytest.fixture
async def operator(start_server, redis_url):
    return Caller((await start_server(redis=redis_url, admin_token=OPERATOR)).address, OPERATOR)


async def test_players_are_found_among_many_other_keys_and_are_kept_no_longer_for_it(
    operator, redis_server
):
    redis = redis_server.client
    ada = await register(operator.address, "ada")
    key = f"seti:player:{ada.id.partition('-')[0]}"
    redis.expire(key, 1000)
    redis.mset({f"other:player:{number}": redis.get(key) for number in range(3000)})
    redis.set(f"seti:player:{'0' * 20}", b"\xff")
    found = await pages(operator.ListPlayers, "players", page_size=10)
    assert {each.player.name for page in found for each in page} == {"ada"}
    assert len(found) > 1, "one call does a bounded amount of work"
    assert redis.ttl(key) <= 1000


@pytest.mark.parametrize("position", ["x", "1-0", "0--1", "0-" + "9" * 30])
async def test_a_token_that_leads_nowhere_is_refused(operator, position):
    with refusal("INVALID_REQUEST", "page_token"):
        await operator.ListPlayers(page_token=page_token("players", position))
