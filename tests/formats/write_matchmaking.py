"""Rewrite the sample of what matchmaking keeps in Redis: python -m tests.formats.write_matchmaking

It holds a waiting ticket, a match whose game was never created, a no-show, and one game's ratings
and history.
"""

import asyncio
import json
from pathlib import Path

import redis

from seti.v1 import game_pb2
from seti.v1.matchmaking_service_pb2 import QueueRequest
from seti.v1.matchmaking_storage_pb2 import StoredMatch, StoredTicket
from seti_server.damage import Damage
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import MatchClosing, MatchOpening
from seti_server.matchmaking.tickets import checked_criteria, swap_to
from seti_server.metrics import Metrics
from seti_server.ratings.history import History
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.redis_store import RedisRatingStore
from seti_server.settings import Settings
from seti_server.store.packing import FORMAT, pack
from seti_server.store.sorted_lists import RedisSortedLists
from tests.support.redis_servers import RedisServer
from tests.support.stores import linked

NEVER = 2**52
MISSED_AT = 1_800_000_000_000


def history_on(link):
    damage = Damage(Metrics())
    ladder = Ladder(RedisRatingStore(link), lambda: 0, damage)
    return ladder, History(RedisSortedLists(link), ladder, None, Settings(), damage)


def won_by_ada(game_id, second):
    seats = [
        game_pb2.GameSeat(player_id=name, name=name, status=game_pb2.SEAT_STATUS_JOINED)
        for name in ("ada", "bob")
    ]
    return game_pb2.Game(
        id=game_id,
        status=game_pb2.GAME_STATUS_FINISHED,
        rated=True,
        seats=seats,
        end_time={"seconds": second},
        results=[{"rank": 1, "score": 120}, {"rank": 2, "score": 90}],
    )


async def fill(url):
    criteria = checked_criteria(QueueRequest(players=[2]))
    ada, bob, cyd = (
        StoredTicket(player_id=name, name=name, criteria=criteria, skill=25)
        for name in ("ada", "bob", "cyd")
    )
    match = StoredMatch(game_id="0123456789", tickets=[ada, bob], seating=[1, 0])
    ada.game_id = bob.game_id = match.game_id
    async with linked(url) as link:
        swaps = [swap_to(ticket, old=b"", expires=NEVER) for ticket in (ada, bob, cyd)]
        store = RedisTicketStore(link)
        await store.swap(swaps, opening=MatchOpening(match.game_id, pack(match), 0))
        await store.swap([], opening=MatchOpening("missed", b"", 0))
        await store.swap([], closing=MatchClosing("missed", MISSED_AT, absent=["eve"]))
        await history_on(link)[1].follow(won_by_ada("aaaaaaaaaa", 1))


def dump(client, pattern="*"):
    """Each hash and sorted set, with its bytes as Latin-1."""
    hashes, sorted_sets = {}, {}
    for key in client.scan_iter(pattern):
        if client.type(key) == b"hash":
            fields = client.hgetall(key).items()
            hashes[key.decode()] = {f.decode(): value.decode("latin-1") for f, value in fields}
        elif client.type(key) == b"zset":
            members = client.zrange(key, 0, -1, withscores=True)
            sorted_sets[key.decode()] = {m.decode("latin-1"): int(score) for m, score in members}
    return {"hashes": hashes, "sorted_sets": sorted_sets}


def restore(client, sample):
    for key, fields in sample["hashes"].items():
        client.hset(key, mapping={f: value.encode("latin-1") for f, value in fields.items()})
    for key, members in sample["sorted_sets"].items():
        client.zadd(key, {m.encode("latin-1"): score for m, score in members.items()})


if __name__ == "__main__":
    with RedisServer() as server:
        asyncio.run(fill(server.url))
        sample = json.dumps(dump(redis.Redis("127.0.0.1", server.port)), indent=1, sort_keys=True)
    Path(__file__).with_name(f"matchmaking-{FORMAT}.json").write_text(sample + "\n")
