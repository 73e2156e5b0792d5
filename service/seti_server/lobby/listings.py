"""Indexes of the listed games and of each player's invitations, fed by the games' outbox.

They hold only ids, and readers check each against the game itself. A game never comes back to a
list that it has left, so anyone who sees that it has moved on may take it off.
"""

from collections.abc import Awaitable, Callable

from seti.v1 import game_pb2
from seti.v1.errors_pb2 import (
    ERROR_REASON_GAME_CORRUPT,
    ERROR_REASON_GAME_NOT_FOUND,
    ERROR_REASON_NEWER_FORMAT,
)
from seti.v1.game_pb2 import Game
from seti_server.batches import in_batches
from seti_server.errors import RefusalError, StoreUnavailableError
from seti_server.games.games import Games
from seti_server.store.sorted_lists import SortedLists

WAITING = "lobby:waiting"
RUNNING = "lobby:running"
# Ends the name of the list that comes after each of those two. It has a player's games beyond
# their newest few, so that nobody can fill the first page.
OVERFLOW = ":overflow"

_IN_FRONT = 5
# A game that is lost never leaves its owner's list.
_OWNERS_LIST_LIFETIME = 7 * 24 * 3600
_MOST_INVITATIONS = 1000


class Listings:
    def __init__(self, games: Games, lists: SortedLists) -> None:
        self._games = games
        self._lists = lists

    async def follow(self, game: Game) -> None:
        key, due = _key(game), _lists_of(game)
        for list_name in due:
            await self._lists.put(list_name, key)
            if owner := _owner(game, list_name):
                await self._move_older_to_overflow(list_name, key, owner)
        if due:
            # This change may be a late repeat, and then nothing else would undo those entries.
            due &= _lists_of(await self._latest(game.id) or game)
        for list_name in _lists_so_far(game) - due:
            await self._lists.remove(list_name, key)
            if owner := _owner(game, list_name):
                await self._lists.remove(f"{list_name}:{owner}", key)
                await self._lists.remove(list_name + OVERFLOW, key)

    async def page(self, list_name: str, below: str, count: int) -> tuple[list[Game], str]:
        """Games on a list, newest first, and the key to go on from (empty at the end).

        Those on a primary that is down are left out.
        """
        return await self._page(list_name, below, count, self._latest_in_reach)

    async def invitations(self, player_id: str) -> list[Game]:
        """All of them or an error, since a client takes one that is missing for closed."""
        games, _ = await self._page(_invitations(player_id), "", _MOST_INVITATIONS, self._latest)
        return games

    async def _move_older_to_overflow(self, list_name: str, key: str, owner: str) -> None:
        """`key` has just been put on the list, and may itself be one of the owner's older games."""
        await self._lists.remove(list_name + OVERFLOW, key)
        for older in await self._lists.put(
            f"{list_name}:{owner}", key, keep=_IN_FRONT, lifetime=_OWNERS_LIST_LIFETIME
        ):
            await self._lists.put(list_name + OVERFLOW, older)
            await self._lists.remove(list_name, older)

    async def _page(
        self, list_name: str, below: str, count: int, read: Callable[[str], Awaitable[Game | None]]
    ) -> tuple[list[Game], str]:
        keys = [key for key, _ in await self._lists.page(list_name, below, count + 1)]
        found = await in_batches(read, (key.partition(":")[2] for key in keys[:count]))
        games = []
        for key, game in zip(keys, found, strict=False):
            if game and list_name.removesuffix(OVERFLOW) in _lists_of(game):
                games.append(game)
            elif game:
                await self._lists.remove(list_name, key)
        return games, keys[count - 1] if len(keys) > count else ""

    async def _latest_in_reach(self, game_id: str) -> Game | None:
        try:
            return await self._latest(game_id)
        except StoreUnavailableError:
            return None

    async def _latest(self, game_id: str) -> Game | None:
        """A game that is lost counts as aborted. None if only a newer replica can read it."""
        try:
            return await self._games.get(game_id)
        except RefusalError as refusal:
            if refusal.reason in (ERROR_REASON_GAME_NOT_FOUND, ERROR_REASON_GAME_CORRUPT):
                return Game(id=game_id, status=game_pb2.GAME_STATUS_ABORTED)
            if refusal.reason == ERROR_REASON_NEWER_FORMAT:
                return None
            raise


def _key(game: Game) -> str:
    return f"{game.create_time.ToMicroseconds():017}:{game.id}"


def _owner(game: Game, list_name: str) -> str:
    """The player who alone put a game in the lobby: its creator, or one who queued for bots."""
    if list_name not in (WAITING, RUNNING):
        return ""
    players = [seat.player_id for seat in game.seats if seat.player_id]
    return game.creator_id or (players[0] if len(players) == 1 else "")


def _invitations(player_id: str) -> str:
    return f"invitations:{player_id}"


def _lists_of(game: Game) -> set[str]:
    if game.status == game_pb2.GAME_STATUS_WAITING:
        invited = (seat for seat in game.seats if seat.status == game_pb2.SEAT_STATUS_INVITED)
        return {_invitations(seat.player_id) for seat in invited} | _if_listed(game, WAITING)
    if game.status == game_pb2.GAME_STATUS_RUNNING:
        return _if_listed(game, RUNNING)
    return set()


def _lists_so_far(game: Game) -> set[str]:
    """The lists that the game is on, or may have been on."""
    lists = {_invitations(seat.player_id) for seat in game.seats if seat.reserved}
    lists |= _if_listed(game, WAITING)
    return lists | _if_listed(game, RUNNING) if game.HasField("start_time") else lists


def _if_listed(game: Game, list_name: str) -> set[str]:
    return {list_name} if game.listed else set()
