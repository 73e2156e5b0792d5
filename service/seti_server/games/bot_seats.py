"""Playing the seats of built-in bots.

The replica that commits a move plays the bot that is next. If it doesn't in time, any other may,
with a fresh bot.
"""

import asyncio
from contextlib import suppress

import seti_engine as engine
from seti.v1.game_pb2 import Game, SeatStatus
from seti.v1.game_service_pb2 import Answer
from seti_server.background import Background
from seti_server.errors import RefusalError
from seti_server.games.answers import play_answer
from seti_server.games.bot_processes import BotProcesses, BuiltInBotProcess
from seti_server.games.clock import GameClock
from seti_server.games.extras import Extras
from seti_server.games.live_game import LiveGame
from seti_server.games.pending_commit import BOT_TAKEOVER_MS
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import players_in
from seti_server.games.store import GameStore
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.move_queue import MoveQueue
from seti_server.remote_function import WorkFailedError

RENEWAL_INTERVAL = BOT_TAKEOVER_MS / 3000


class BotSeats:
    def __init__(
        self,
        processes: BotProcesses,
        store: GameStore,
        clock: GameClock,
        moves: MoveQueue,
        background: Background,
        metrics: Metrics,
    ) -> None:
        self._processes = processes
        self._store = store
        self._clock = clock
        self._moves = moves
        self._background = background
        self._metrics = metrics
        self._playing: set[str] = set()
        self._waiting: dict[LiveGame, BuiltInBotProcess] = {}

    def play(self, live: LiveGame) -> None:
        """Move for the game's bots, for as long as one is to act."""
        if live.game_id not in self._playing:
            self._playing.add(live.game_id)
            self._background.spawn("play a bot", self._play(live))

    async def renew_claims(self) -> None:
        """Put off the takeover of games that only wait their turn, or every replica would play."""
        waiting = [live for live, process in self._waiting.items() if not process.stuck]
        await asyncio.gather(*map(self._renew_claim, waiting))

    async def _renew_claim(self, live: LiveGame) -> None:
        position = live.position
        if position is None or not position.bot_to_act:
            return
        until = self._clock.now(live.partition) + BOT_TAKEOVER_MS
        if not await self._store.postpone(live.game_id, position.commit_id, until):
            with suppress(RefusalError):
                await live.refresh()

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

    async def _move(self, live: LiveGame, position: CommittedPosition) -> None:
        seat = position.actor
        assert seat is not None
        bot = position.game.seats[seat].name
        try:
            index = await self._choose(live, position, bot)
        except (WorkFailedError, ChildProcessError) as failure:
            self._metrics.faults.inc()
            log.error("a built-in bot failed", game=live.game_id, bot=bot, exception=str(failure))
            forfeited = SeatStatus.SEAT_STATUS_FORFEITED
            await live.change(lambda pending, _: pending.put_out(seat, forfeited))
            return
        if index is not None:
            await self._moves.turn_of(_charged_player(position.game))
            answer = Answer(version=position.version, action_index=index)
            await live.change(lambda pending, newest: play_answer(pending, newest, seat, answer))
            self._metrics.moves.inc()

    async def _choose(self, live: LiveGame, position: CommittedPosition, bot: str) -> int | None:
        """None if the game has moved on while it waited for its turn."""
        game = position.game
        process = self._waiting[live] = self._processes.of(game.id, bot)
        from_queue = not game.creator_id and bool(players_in(game))
        try:
            async with process.turn_of(_charged_player(game), from_queue=from_queue):
                if live.position is not position:
                    return None
                update = position.update(
                    position.actor, 0, b"", 0, with_game=False, extras=Extras()
                )
                seed = engine.seed_bytes(position.stored.seed)
                return await process.choose(game.id, bot, seed, update)
        finally:
            del self._waiting[live]


def _charged_player(game: Game) -> str:
    """The player whose share of the server's time the game uses."""
    seated = (seat.player_id for seat in game.seats if seat.player_id)
    return game.creator_id or min(players_in(game) or seated)
