"""Games that go on through a failure, with a note of every move that was acknowledged."""

import asyncio
import random
from collections import defaultdict
from functools import partial
from itertools import cycle, islice

import grpc

from seti.v1 import game_service_pb2 as api
from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_records import verify_record
from tests.support.server_clients import OVER, eventually, register, start_game

# No game gets further before the failure, so that it strikes all of them in mid-play.
_HOLD_AT_VERSION = 40
_TRIES = 3000


def _is_interruption(failure):
    # A call that the server hadn't taken up yet when it stopped is CANCELLED. A stream that dies
    # during a write gets an error of grpc.aio's own making.
    lost = failure.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
    return lost or failure.details() == "Internal error from Core"


async def _record(player, game_id):
    try:
        return (await player.GetRecord(game_id=game_id)).record
    except grpc.aio.AioRpcError as failure:
        if not _is_interruption(failure):
            raise


class Traffic:
    """Random players, spread over the replicas, who reconnect as the protocol says."""

    def __init__(self, addresses):
        self.addresses = addresses
        # For each game: version -> (seat, action).
        self.acknowledged = defaultdict(dict)
        self.interruptions = 0
        self._struck = asyncio.Event()
        self._tables = {}
        self._seats = []

    async def start(self, games=4, players=3, **settings):
        """Returns once the games are well under way."""
        for number in range(games):
            table = [await register(self.addresses[0], f"{number}.{i}") for i in range(players)]
            self._tables[await start_game(table, **settings)] = table
        for game_id, table in self._tables.items():
            for player in table:
                self._seats.append(
                    asyncio.create_task(self._play(player, game_id, len(self._seats)))
                )
        await self.until_moves(10 * games)
        return self

    @property
    def moves(self):
        return sum(map(len, self.acknowledged.values()))

    async def until_moves(self, count):
        def reached():
            for seat in self._seats:
                if seat.done():
                    seat.result()
            return self.moves >= count

        await eventually(reached)

    def play_on(self):
        """Let the games, which wait in mid-play for the failure, go on to their ends."""
        self._struck.set()

    async def finish_and_check(self, address):
        """Every game finishes, replays to its result, and has each acknowledged move once."""
        self.play_on()
        told = await asyncio.gather(*self._seats)
        for game_id, table in self._tables.items():
            record = await eventually(partial(_record, table[0].at(address), game_id))
            verify_record(record)
            made = {n: (d.seat, d.action) for n, d in enumerate(record.decisions, start=2)}
            assert made == self.acknowledged[game_id]
            for last in (update for update in told if update.game.id == game_id):
                assert last.status == GAME_STATUS_FINISHED
                assert last.game.results == record.results

    async def _play(self, player, game_id, number):
        rng, version, pending = random.Random(number), 0, None
        for address in islice(cycle(self.addresses), number, number + _TRIES):
            player = player.at(address)
            try:
                if pending:
                    reply = await player.SubmitAction(game_id=game_id, answer=pending[1])
                    pending = self._note(game_id, pending, reply.accepted)
                mode = api.UPDATE_MODE_DECISIONS
                stream = await player.attach(game_id, after_version=version, mode=mode)
                while (update := await stream.update()).status not in OVER:
                    assert update.previous_version == version
                    version = update.version
                    if version >= _HOLD_AT_VERSION:
                        await self._struck.wait()
                    if update.legal_actions:
                        action = rng.choice(update.legal_actions)
                        pending = update.seat, api.Answer(version=version, action=action)
                        reply = await stream.answer(version, action=action)
                        assert reply.HasField("accepted"), reply
                        pending = self._note(game_id, pending, reply.accepted)
                return update
            except grpc.aio.AioRpcError as failure:
                if not _is_interruption(failure):
                    raise
                self.interruptions += 1
                await asyncio.sleep(0.05)
        raise AssertionError("the service didn't come back")

    def _note(self, game_id, pending, accepted):
        seat, answer = pending
        assert accepted.version not in self.acknowledged[game_id]
        self.acknowledged[game_id][accepted.version] = seat, answer.action
