"""One bot's session on a server: playing several games at once, and reporting them."""

import asyncio
import itertools
import traceback
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

from seti.v1.game_pb2 import AbortReason, Game, GameStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import SeatEnding
from seti_bots import Bot, BotError
from seti_cli.bot.sources import GameSource, say
from seti_cli.shared.messages import enum_words
from seti_client import AuthenticationError, Client, ClientError, LimitError, UnavailableError
from seti_engine import SetiError
from seti_text.prose import printable

# A bot that fails in every game would spoil table after table for others.
_FAILURES_IN_A_ROW = 3


class BotSession:
    """Plays the games that a source offers. An aborted game doesn't count towards `games`."""

    def __init__(
        self,
        client: Client,
        make_bot: Callable[[], Bot],
        *,
        games: int | None,
        concurrency: int,
        seed: int | None,
    ) -> None:
        self.player: Account | None = None
        self.unfinished: set[str] = set()
        self.failures = 0
        self._client = client
        self._make_bot = make_bot
        self._games = games
        self._concurrency = concurrency
        self._seeds = itertools.repeat(None) if seed is None else itertools.count(seed)
        self._results: list[dict[str, Any]] = []
        self._failures_in_a_row = 0
        self._changed = asyncio.Event()
        self._fatal: SetiError | None = None

    async def run(self, name: str, source: GameSource) -> None:
        async with self._client:
            self.player = await self._client.login(name)
            say(f"Playing as {self.player.name}.")
            # After an error no game is begun, but those that are under way are played out.
            async with asyncio.TaskGroup() as playing:
                self._intake = playing.create_task(self._take_games(source, playing))
        if self._fatal:
            raise self._fatal

    def summary(self) -> dict[str, Any]:
        scores = [result["score"] for result in self._results]
        return {
            "name": self.player.name if self.player else None,
            "games": len(self._results) + self.failures,
            "wins": sum(result["rank"] == 1 for result in self._results),
            "mean_score": sum(scores) / len(scores) if scores else None,
            "failures": self.failures,
            "results": self._results,
        }

    async def _take_games(self, source: GameSource, playing: asyncio.TaskGroup) -> None:
        try:
            async with aclosing(source(self._client)) as offers:
                while await self._has_room() and (game_id := await anext(offers, None)):
                    self.unfinished.add(game_id)
                    playing.create_task(self._play(game_id))
        except SetiError as error:
            self._fatal = self._fatal or error

    async def _has_room(self) -> bool:
        """Wait until another game may begin. False if none ever may."""
        while True:
            left = self._concurrency
            if self._games is not None:
                left = min(left, self._games - len(self._results) - self.failures)
            if left <= 0 or len(self.unfinished) < left:
                return left > 0
            self._changed.clear()
            await self._changed.wait()

    async def _play(self, game_id: str) -> None:
        try:
            bot = await self._new_bot(game_id)
            self._tell(await self._client.play_bot(game_id, bot, seed=next(self._seeds)))
        except BotError as error:
            self._count_failure(game_id, error)
        except (AuthenticationError, LimitError, UnavailableError) as error:
            self._stop(error)
        except ClientError as error:
            say(f"{game_id}: {error}")
        self.unfinished.discard(game_id)
        self._changed.set()

    async def _new_bot(self, game_id: str) -> Bot:
        try:
            return await asyncio.to_thread(self._make_bot)
        except Exception as error:
            with suppress(ClientError):
                game = await self._client.get_game(game_id)
                waiting = game.status == GameStatus.GAME_STATUS_WAITING
                await (self._client.leave_game if waiting else self._client.resign)(game_id)
            raise BotError(f"the bot could not be made: {error}") from error

    def _count_failure(self, game_id: str, error: BotError) -> None:
        if error.__cause__:
            # The fault is in the user's own code, and this is what they need to find it.
            traceback.print_exception(error.__cause__)
        _report(f"{game_id}: gave up, because {error}")
        self.failures += 1
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            self._stop(SetiError(f"the bot failed in {_FAILURES_IN_A_ROW} games in a row."))

    def _stop(self, error: SetiError) -> None:
        self._fatal = self._fatal or error
        self._intake.cancel()

    def _tell(self, game: Game) -> None:
        if game.status == GameStatus.GAME_STATUS_ABORTED:
            _report(f"{game.id}: aborted ({enum_words(AbortReason, game.abort_reason)})")
            return
        assert self.player
        self._failures_in_a_row = 0
        mine = game.results[[seat.player_id for seat in game.seats].index(self.player.id)]
        ending = enum_words(SeatEnding, mine.ending)
        self._results.append(
            {
                "game_id": game.id,
                "rated": game.rated,
                "names": [seat.name for seat in game.seats],
                "seat": mine.seat,
                "rank": mine.rank,
                "score": mine.score,
                "ending": ending,
            }
        )
        others = ", ".join(
            f"{game.seats[other.seat].name} {other.score}"
            for other in game.results
            if other.seat != mine.seat
        )
        out = "" if mine.ending == SeatEnding.SEAT_ENDING_FINISHED else f", {ending}"
        line = f"{game.id}: rank {mine.rank} of {len(game.seats)}{out}, score {mine.score}"
        _report(f"{line} ({others})")


def _report(line: str) -> None:
    print(printable(line), flush=True)
