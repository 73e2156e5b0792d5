"""Playing the seats of built-in bots.

A bot is made anew for each decision, so any replica can take over at any point.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import seti_engine as engine
from seti.v1.game_pb2 import SeatStatus
from seti.v1.game_service_pb2 import Answer
from seti_bots import load_bot
from seti_bots.play import bot_seed
from seti_server.background import Background
from seti_server.errors import RefusalError
from seti_server.games.answers import play_answer
from seti_server.games.live_game import LiveGame
from seti_server.games.position import Position
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.process_pool import ProcessPool, WorkFailedError


class BotSeats:
    def __init__(self, pool: ProcessPool, background: Background, metrics: Metrics) -> None:
        self._pool = pool
        self._background = background
        self._metrics = metrics
        self._playing: set[str] = set()
        self._thinking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._for_creators = asyncio.Semaphore(pool.size)

    def play(self, live: LiveGame) -> None:
        """Move for the game's bots, for as long as one is to act."""
        if live.game_id not in self._playing:
            self._playing.add(live.game_id)
            self._background.spawn("play a bot", self._play(live))

    async def _play(self, live: LiveGame) -> None:
        live.pins += 1
        try:
            while (position := live.position) and position.bot_to_act:
                await self._move(live, position)
        except RefusalError:
            # Another replica has taken over, or the game has ended.
            return
        finally:
            live.pins -= 1
            self._playing.remove(live.game_id)

    async def _move(self, live: LiveGame, position: Position) -> None:
        seat = position.actor
        assert seat is not None
        seed = bot_seed(position.stored.seed + position.version.to_bytes(4), seat)
        name, state = position.game.seats[seat].name, position.stored.state.SerializeToString()
        try:
            async with self._turn_of(position.game.creator_id):
                index = await self._pool.call(choose, name, seed, state)
        except (WorkFailedError, ChildProcessError) as failure:
            self._metrics.faults.inc()
            log.error("a built-in bot failed", game=live.game_id, bot=name, exception=str(failure))
            await live.change(lambda d, _: d.put_out(seat, SeatStatus.SEAT_STATUS_FORFEITED))
            return
        answer = Answer(version=position.version, action_index=index)
        await live.change(lambda pending, newest: play_answer(pending, newest, seat, answer))
        self._metrics.moves.inc()

    @asynccontextmanager
    async def _turn_of(self, creator_id: str) -> AsyncIterator[None]:
        """Creators take turns, and the queue's games, which have none, go ahead of them all.

        So neither many games nor many accounts can starve the bots that fill tables.
        """
        if not creator_id:
            yield
            return
        async with self._thinking.setdefault(creator_id, asyncio.Lock()), self._for_creators:
            yield


def choose(name: str, seed: int, saved_state: bytes) -> int:
    """The index of the bot's action. Like any player, the bot sees its view alone."""
    state = engine.GameState.FromString(saved_state)
    seat, legal = engine.to_act(state), engine.legal_actions(state)
    bot = load_bot(name)()
    try:
        bot.on_start(seat, seed)
        return legal.encoded.index(bot.choose(engine.view(state, seat), legal).SerializeToString())
    finally:
        bot.close()
