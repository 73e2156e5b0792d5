"""Erasing a player's name from everything that the service keeps."""

import asyncio
from collections.abc import Awaitable, Callable

from seti.v1.errors_pb2 import ERROR_REASON_PLAYER_NOT_FOUND
from seti_server.admin.moderation import Moderation
from seti_server.archive.access import ArchiveAccess
from seti_server.background import Background
from seti_server.errors import RefusalError, quoted
from seti_server.games.games import Games
from seti_server.games.outbox import Outbox
from seti_server.logs import log
from seti_server.matchmaking.queue import Queue
from seti_server.players.erased import ErasedName
from seti_server.players.names import seat_player_names
from seti_server.players.players import Players
from seti_server.ratings.ladder import Ladder

Eraser = Callable[[ErasedName], Awaitable[object]]


class Erasure:
    def __init__(
        self,
        players: Players,
        games: Games,
        moderation: Moderation,
        queue: Queue,
        outbox: Outbox,
        ladder: Ladder,
        archive: ArchiveAccess,
        background: Background,
    ) -> None:
        self._players = players
        self._games = games
        self._moderation = moderation
        self._queue = queue
        self._outbox = outbox
        self._ladder = ladder
        self._archive = archive
        self._background = background
        self._erasers: list[Eraser] = []
        self._running: dict[str, asyncio.Future[int]] = {}

    def add_eraser(self, eraser: Eraser) -> None:
        """For a part that keeps names of its own."""
        self._erasers.append(eraser)

    async def erase(self, name: str) -> int:
        """How many games had the name. In a large store it may outlast its call, and goes on."""
        if name not in self._running:
            self._running[name] = asyncio.get_running_loop().create_future()
            self._background.spawn("erase a name", self._run(name))
        return await asyncio.shield(self._running[name])

    async def _run(self, name: str) -> None:
        outcome = self._running[name]
        try:
            outcome.set_result(await self._erase(name))
        except Exception as error:
            # The caller may have gone. The message may quote the name.
            log.warning("a name was not erased", cause=type(error).__name__)
            outcome.set_exception(error)
        finally:
            del self._running[name]

    async def _erase(self, name: str) -> int:
        """Each step is safe to repeat. The account goes last, so that its name stays taken."""
        archive, player = await self._archive.for_operator(), await self._players.find(name)
        names = [*(seat_player_names(player) if player else ()), name]
        erased, accounts = ErasedName.of(names), [await self._players.find(name) for name in names]
        for account in filter(None, accounts):
            await self._players.set_banned(account.name, True)
            await self._queue.cancel(account)
            await self._moderation.end_games_of(account)
        game_ids = await self._games.erase(erased)
        # Changes that wait there still have the name, and would put it in histories.
        await self._outbox.catch_up()
        if archive:
            game_ids |= await archive.erase(erased)
        for eraser in self._erasers:
            await eraser(erased)
        for account in filter(None, accounts):
            await self._ladder.remove_from_all_seasons(account.id)
            await self._players.delete(account)
        if player:
            # Until now, others could still invite them.
            game_ids |= await self._games.erase(erased)
        elif not game_ids:
            raise RefusalError(
                ERROR_REASON_PLAYER_NOT_FOUND, f"No player and no game has the name {quoted(name)}."
            )
        log.info("name erased", games=len(game_ids))
        return len(game_ids)
