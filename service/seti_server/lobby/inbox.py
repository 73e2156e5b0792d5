"""A player's one stream of invitations and unfinished games."""

import asyncio
from collections.abc import AsyncGenerator

from seti.v1 import game_pb2
from seti.v1 import lobby_service_pb2 as lobby
from seti.v1.game_pb2 import Game
from seti.v1.lobby_service_pb2 import InboxEntry
from seti_server.games.games import Games
from seti_server.lobby.listings import Listings
from seti_server.store.wakeups import Wakeups

# A busy bot's games change in bursts, and each look reads them all.
_PAUSE_PER_GAME = 0.002


class Inbox:
    def __init__(self, games: Games, listings: Listings, wakeups: Wakeups) -> None:
        self._games = games
        self._wakeups = wakeups
        self._listings = listings

    async def notify(self, game: Game) -> None:
        players = {game.creator_id, *(seat.player_id for seat in game.seats)} - {""}
        await self._wakeups.publish(*map(_topic, players))

    async def watch(
        self, player_id: str, longest_silence: float
    ) -> AsyncGenerator[list[InboxEntry], None]:
        """Yields every entry, then those that change; and none after a silence."""
        loop = asyncio.get_running_loop()
        known: dict[str, InboxEntry] = {}
        speak_by = loop.time()
        with self._wakeups.listen(_topic(player_id)) as woken:
            while True:
                entries = await self._entries(player_id, known)
                news = [entry for entry in entries if _is_news(entry, known.get(entry.game.id))]
                known = {e.game.id: e for e in entries if e.state != lobby.INBOX_STATE_CLOSED}
                if news or loop.time() >= speak_by:
                    yield news
                    speak_by = loop.time() + longest_silence
                await asyncio.sleep(_PAUSE_PER_GAME * len(known))
                await woken.wait(max(speak_by - loop.time(), 0))

    async def _entries(self, player_id: str, known: dict[str, InboxEntry]) -> list[InboxEntry]:
        # Invitations come first: one accepted between the two reads is then in both, not neither.
        games = {game.id: game for game in await self._listings.invitations(player_id)}
        others = {*await self._games.open_games(player_id), *known} - games.keys()
        games |= {game.id: game for game in await self._games.get_many(list(others))}
        entries = [_entry(game, player_id) for game in games.values()]
        entries += [
            InboxEntry(state=lobby.INBOX_STATE_CLOSED, game=entry.game)
            for game_id, entry in known.items()
            if game_id not in games
        ]
        return sorted(entries, key=lambda entry: entry.game.create_time.ToMicroseconds())


def _topic(player_id: str) -> str:
    return f"inbox:{player_id}"


def _entry(game: Game, player_id: str) -> InboxEntry:
    seat = next((n for n, seat in enumerate(game.seats) if seat.player_id == player_id), None)
    status = None if seat is None else game.seats[seat].status
    waiting = game.status == game_pb2.GAME_STATUS_WAITING
    if not waiting and game.status != game_pb2.GAME_STATUS_RUNNING:
        state = lobby.INBOX_STATE_CLOSED
    elif status == game_pb2.SEAT_STATUS_INVITED:
        state = lobby.INBOX_STATE_INVITED
    elif status == game_pb2.SEAT_STATUS_JOINED:
        state = lobby.INBOX_STATE_WAITING if waiting else lobby.INBOX_STATE_PLAYING
    elif seat is None and game.creator_id == player_id:
        state = lobby.INBOX_STATE_ORGANISING
    else:
        state = lobby.INBOX_STATE_CLOSED
    return InboxEntry(state=state, game=game, seat=seat)


def _is_news(entry: InboxEntry, before: InboxEntry | None) -> bool:
    if before is None:
        return entry.state != lobby.INBOX_STATE_CLOSED
    return (
        entry.state != before.state
        or entry.game.status != before.game.status
        or entry.game.seats != before.game.seats
    )
