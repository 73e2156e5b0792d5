"""The queue, the leaderboard and the lobby while one primary of a Cluster is down."""

from itertools import count

import pytest
from redis.crc import key_slot

from seti_server.games.store import partition_of
from seti_server.players.names import name_key
from tests.support.matchmaking import next_of, queued, rated_game, started
from tests.support.redis_servers import RedisCluster
from tests.support.server_clients import Caller, eventually, refusal, register

pytestmark = pytest.mark.slow


def node_of(key):
    slot = key_slot(key.encode())
    return next(node for node in range(3) if slot < 16384 * (node + 1) // 3)


HOME = node_of("{p0}")
OTHERS = sorted({0, 1, 2} - {HOME})
# This puts the lobby's list at home, and the other names without a hash tag on those that die.
PREFIX = next(
    prefix
    for prefix in (f"seti{number}" for number in count())
    if [node_of(f"{prefix}:{key}") for key in ("shelf:lobby:waiting", "format", "wake")]
    == [HOME, *OTHERS]
)


@pytest.fixture
def cluster():
    with RedisCluster() as cluster:
        yield cluster


@pytest.fixture
async def address(cluster, start_server):
    patient = {"queue_grace": 600, "show_up_timeout": 600, "heartbeat_interval": 0.1}
    return (await start_server(redis=cluster.url, redis_prefix=PREFIX, **patient)).address


async def player_on(node, address, stem):
    """A player whose own keys are on that primary."""
    for name in (f"{stem}{number}" for number in count()):
        if node_of(f"{PREFIX}:player:{name_key(name)}") == node:
            player = await register(address, name)
            if node_of(f"{PREFIX}:held:{player.id}") == node:
                return player
    raise AssertionError


@pytest.mark.parametrize("down", OTHERS)
async def test_the_queue_starts_games_on_the_primaries_that_are_left(cluster, address, down):
    players = [await player_on(HOME, address, stem) for stem in ("ada", "bob")]
    cluster.nodes[down].kill()
    # One table in three would be on the dead primary by chance.
    assert len({(await started(players)).id for _ in range(12)}) == 12


async def test_the_queue_is_never_open_while_its_clock_is_down(cluster, address):
    stream = await queued(await player_on(OTHERS[0], address, "ada"))
    cluster.nodes[HOME].kill()
    with refusal("UNAVAILABLE"):
        await next_of(stream, "matched")


async def test_lists_leave_out_only_what_is_on_the_dead_primary(cluster, address):
    down = OTHERS[0]
    ada, bob = await player_on(HOME, address, "ada"), await player_on(down, address, "bob")
    await rated_game(ada, bob)
    games = {True: set(), False: set()}
    while not all(games.values()):
        game = (await ada.CreateGame(settings={"players": 2}, listed=True)).game
        games[node_of(f"{{p{partition_of(game.id)}}}") == down].add(game.id)
    anyone = Caller(address)

    async def listed():
        page = await anyone.ListGames(status="GAME_STATUS_WAITING", page_size=200)
        return {game.id for game in page.games}

    async def all_are_listed():
        return await listed() == games[True] | games[False]

    await eventually(all_are_listed)
    cluster.nodes[down].kill()
    assert await listed() == games[False]
    assert [profile.name for profile in (await anyone.ListLeaderboard()).profiles] == [ada.name]
