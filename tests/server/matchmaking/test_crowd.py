"""A thousand tickets over three real replicas, with cancellations and a kill -9 among them."""

import asyncio
import random
from collections import Counter

import grpc
import pytest
import redis

from seti.v1 import game_pb2
from tests.support.matchmaking import pages
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.server_clients import Caller, error_of, eventually, reason_of, register

pytestmark = pytest.mark.slow

PLAYERS = 1000
SIZES = [(2,), (3,), (4,), (3, 4), (2, 3, 4)]
SETTINGS = {
    "queue_patience": 1,
    "queue_grace": 600,
    "show_up_timeout": 600,
    "registrations_per_minute": 0,
    "calls_per_second": 0,
}


class Visitor:
    """Queues once, and resigns from the game. When a replica dies, moves to the next."""

    def __init__(self, caller, addresses, rng):
        self.caller, self.addresses = caller, addresses
        self.sizes = rng.choice(SIZES)
        self.cancels = rng.random() < 0.1
        self.game_id = None
        self.queue_length = None

    async def visit(self):
        while game := await self._retry(self._queue):
            if await self._play(game.id):
                self.game_id = game.id
                return

    async def _queue(self):
        async for response in self.caller.Queue(players=self.sizes):
            if self.cancels:
                return await self._cancel()
            if response.HasField("matched"):
                self.queue_length = None
                return response.matched
            self.queue_length = response.waiting.queue_length
        raise AssertionError("a ticket ended without a match")

    async def _cancel(self):
        late = await self._retry(lambda: self.caller.CancelTicket())
        if late.HasField("matched"):
            await self._retry(lambda: self.caller.LeaveGame(game_id=late.matched.id))

    async def _play(self, game_id):
        """False if someone who cancelled too late has called the game off."""

        async def start():
            async for response in self.caller.FollowGame(attach={"game_id": game_id}):
                if response.update.status > game_pb2.GAME_STATUS_WAITING:
                    return response.update.status != game_pb2.GAME_STATUS_ABORTED
            raise AssertionError("a game's stream ended before its start")

        if began := await self._retry(start):
            await self._retry(lambda: self.caller.Resign(game_id=game_id))
        return began

    async def _retry(self, call):
        while True:
            try:
                return await call()
            except grpc.aio.AioRpcError as failure:
                if failure.code() != grpc.StatusCode.UNAVAILABLE:
                    raise AssertionError(reason_of(error_of(failure))) from failure
            after = self.addresses.index(self.caller.address) + 1
            self.caller = self.caller.at(self.addresses[after % len(self.addresses)])
            await asyncio.sleep(0.05)


@pytest.fixture(params=[RedisServer, RedisCluster])
def store(request):
    with request.param() as store:
        yield store


def stored_keys(store, pattern):
    nodes = store.nodes if isinstance(store, RedisCluster) else [store]
    clients = [redis.Redis(port=node.port, decode_responses=True) for node in nodes]
    return [key for client in clients for key in client.scan_iter(pattern, count=5000)]


async def test_nobody_is_matched_twice_or_stranded_and_each_game_counts_once(store, start_replica):
    replicas = [await start_replica(redis=store.url, **SETTINGS) for _ in range(3)]
    addresses, rng = [replica.address for replica in replicas], random.Random(5)
    callers = await asyncio.gather(*(register(addresses[n % 3], f"p{n}") for n in range(PLAYERS)))
    visitors = [Visitor(caller, addresses, rng) for caller in callers]

    visits = {}
    for wave in range(0, PLAYERS, 100):
        visits.update((v, asyncio.create_task(v.visit())) for v in visitors[wave : wave + 100])
        # The next wave comes, and the matching replica dies, while this one is being seated.
        await eventually(lambda seen=wave: sum(v.done() for v in visits.values()) > seen + 10)
        if wave == 500:
            leader = max(replicas, key=lambda replica: len(replica.logged("matched")))
            leader.kill()
            replicas.remove(leader)

    def left_over():
        for visit in visits.values():
            assert not visit.done() or visit.result() is None
        return [visitor for visitor, visit in visits.items() if not visit.done()]

    def nobody_else_can_be_seated():
        left = left_over()
        return all(visitor.queue_length == len(left) for visitor in left) and all(
            sum(size in visitor.sizes for visitor in left) < size for size in (2, 3, 4)
        )

    await eventually(nobody_else_can_be_seated, patience=300)
    waiting = left_over()
    for visitor in waiting:
        visits[visitor].cancel()
    played = {v.caller.id: v.game_id for v in visitors if not v.cancels and v not in waiting}

    anyone = Caller(replicas[0].address)
    game_ids = [key.rpartition(":")[2] for key in stored_keys(store, "*:game:*")]
    games = [(await anyone.GetGame(game_id=game_id)).game for game_id in game_ids]
    finished = [game for game in games if game.status == game_pb2.GAME_STATUS_FINISHED]
    seated = Counter((seat.player_id, game.id) for game in finished for seat in game.seats)
    assert seated == Counter(played.items())
    assert len(played) > 850
    sizes = {visitor.caller.id: visitor.sizes for visitor in visitors}
    assert all(len(game.seats) in sizes[seat.player_id] for game in games for seat in game.seats)
    late = {visitor.caller.id for visitor in visitors if visitor.cancels}
    for game in games:
        declined = {s.player_id for s in game.seats if s.status == game_pb2.SEAT_STATUS_DECLINED}
        assert game.status == game_pb2.GAME_STATUS_FINISHED or declined & late

    await eventually(lambda: not stored_keys(store, "*:outbox"))
    board = await pages(anyone.ListLeaderboard, "profiles", page_size=200)
    counted = [(profile.player_id, profile.rated_games) for page in board for profile in page]
    # All were walkovers, which count for every seat but the last one left.
    losers = [seat.player_id for game in finished for seat in game.seats if seat.out_in_round]
    assert len(losers) == len(played) - len(finished)
    assert Counter(counted) == Counter((player_id, 1) for player_id in losers)
    for half_made in ("*:queue:matches", "*:shelf:lobby:*", "*:shelf:invitations:*"):
        assert not stored_keys(store, half_made)
