"""A player's invitations and unfinished games, read once for all the streams that watch them."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from seti.v1 import game_pb2
from seti.v1 import lobby_service_pb2 as lobby
from seti.v1.errors_pb2 import ERROR_REASON_SLOW_READER
from seti.v1.game_pb2 import Game
from seti.v1.lobby_service_pb2 import InboxEntry
from seti_server.background import Background
from seti_server.errors import RefusalError
from seti_server.games.games import Games
from seti_server.games.snapshots import players_named_by, seat_of
from seti_server.lobby.listings import Listings
from seti_server.store.wakeups import PendingWakeup, Wakeups

TURN_INTERVAL = 1.0
# A busy bot's games change in bursts, and each look reads them all.
_PAUSE_PER_GAME = 0.002
_MOST_UNREAD = 5000


class InboxWatcher:
    """What one stream has yet to be told."""

    def __init__(self, follows_turns: bool) -> None:
        self.follows_turns = follows_turns
        self.is_new = True
        # The lists are shared with the player's other streams.
        self._unread: deque[list[InboxEntry]] = deque()
        self._failure: Exception | None = None
        self._ready = asyncio.Event()

    def tell(self, entries: list[InboxEntry]) -> None:
        if sum(map(len, self._unread)) > _MOST_UNREAD:
            message = "You left too many messages unread. Call WatchInbox again."
            self.fail(RefusalError(ERROR_REASON_SLOW_READER, message))
        elif entries or self.is_new:
            self.is_new = False
            self._unread.append(entries)
            self._ready.set()

    def fail(self, failure: Exception) -> None:
        self._failure = failure
        self._ready.set()

    async def read(self, timeout: float | None) -> list[InboxEntry]:
        """Every entry at first, and then those that have changed; none after the timeout."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._ready.wait()
        if self._failure:
            raise self._failure
        entries = self._unread.popleft() if self._unread else []
        if not self._unread:
            self._ready.clear()
        return entries


@dataclass
class _PlayerInbox:
    watchers: set[InboxWatcher] = field(default_factory=set)
    entries: dict[str, InboxEntry] = field(default_factory=dict)
    # The newest commit of each running game, when turns were last looked at.
    commit_ids: dict[str, bytes] = field(default_factory=dict)
    woken: PendingWakeup = field(default_factory=PendingWakeup)


class Inbox:
    def __init__(
        self,
        games: Games,
        listings: Listings,
        wakeups: Wakeups,
        background: Background,
        longest_wait: float,
    ) -> None:
        """`longest_wait` is the time after which a lost wake-up is made up for."""
        self._games = games
        self._listings = listings
        self._wakeups = wakeups
        self._background = background
        self._longest_wait = longest_wait
        self._watched: dict[str, _PlayerInbox] = {}

    async def notify(self, game: Game) -> None:
        await self._wakeups.publish(*map(_topic, players_named_by(game)))

    @contextmanager
    def watch(self, player_id: str, *, follow_turns: bool) -> Iterator[InboxWatcher]:
        inbox, watcher = self._watched.get(player_id), InboxWatcher(follow_turns)
        if inbox is None:
            inbox = self._watched[player_id] = _PlayerInbox()
            self._background.spawn("read an inbox", self._keep_reading(player_id, inbox))
        inbox.watchers.add(watcher)
        inbox.woken.wake()
        try:
            yield watcher
        finally:
            inbox.watchers.remove(watcher)
            if not inbox.watchers:
                inbox.woken.wake()

    async def look_for_moves(self) -> None:
        """Wake those who follow turns. Asking the store, for all at once, costs a move nothing."""
        running = [
            (inbox, [e.game.id for e in inbox.entries.values() if e.game.HasField("seat_to_act")])
            for inbox in self._watched.values()
            if any(watcher.follows_turns for watcher in inbox.watchers)
        ]
        newest = await self._games.commit_ids({game for _, games in running for game in games})
        for inbox, games in running:
            commit_ids = {game_id: newest.get(game_id, b"") for game_id in games}
            if commit_ids != inbox.commit_ids:
                inbox.commit_ids = commit_ids
                inbox.woken.wake()

    async def _keep_reading(self, player_id: str, inbox: _PlayerInbox) -> None:
        try:
            with self._wakeups.listen(_topic(player_id)) as inbox.woken:
                while inbox.watchers:
                    await self._look(player_id, inbox)
                    await asyncio.sleep(_PAUSE_PER_GAME * len(inbox.entries))
                    await inbox.woken.wait(self._longest_wait)
        except Exception as failure:
            for watcher in inbox.watchers:
                watcher.fail(failure)
        finally:
            del self._watched[player_id]

    async def _look(self, player_id: str, inbox: _PlayerInbox) -> None:
        # A stream that opens during this look may know of something later, and waits for the next.
        watchers, known = list(inbox.watchers), inbox.entries
        entries = await self._entries(player_id, known)
        current = [entry for entry in entries if entry.state != lobby.INBOX_STATE_CLOSED]
        inbox.entries = {entry.game.id: entry for entry in current}
        without_turns = [e for e in entries if _has_changed(e, known.get(e.game.id), turns=False)]
        with_turns = [e for e in entries if _has_changed(e, known.get(e.game.id), turns=True)]
        for watcher in watchers:
            changed = with_turns if watcher.follows_turns else without_turns
            watcher.tell(current if watcher.is_new else changed)

    async def _entries(self, player_id: str, known: dict[str, InboxEntry]) -> list[InboxEntry]:
        # Invitations come first: one accepted between the two reads is then in both, not neither.
        games = {game.id: game for game in await self._listings.invitations(player_id)}
        others = {*await self._games.open_games(player_id), *known} - games.keys()
        games |= {game.id: game for game in await self._games.get_many(others)}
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
    seat = seat_of(game, player_id)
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


def _has_changed(entry: InboxEntry, before: InboxEntry | None, *, turns: bool) -> bool:
    if before is None:
        return entry.state != lobby.INBOX_STATE_CLOSED
    return (
        entry.state != before.state
        or entry.game.status != before.game.status
        or entry.game.seats != before.game.seats
        or (turns and entry.game.version != before.game.version)
        or (turns and entry.game.deadline != before.game.deadline)
    )
