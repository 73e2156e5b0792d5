"""The two streams on which a player waits for games: the queue and the inbox."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress

from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.game_service_pb2 import JoinGameRequest, LeaveGameRequest, WatchGameRequest
from seti.v1.lobby_service_pb2 import InboxEntry, InboxState, WatchInboxRequest
from seti.v1.matchmaking_service_pb2 import CancelTicketRequest, QueueRequest, QueueStatus
from seti_client.connection import Connection, bearer
from seti_client.errors import ClientError, NotFoundError, UnavailableError, WrongStateError
from seti_client.updates import SpectatorUpdates

SEATED = (InboxState.INBOX_STATE_WAITING, InboxState.INBOX_STATE_PLAYING)
# How long a caller who is leaving waits for the server to take the ticket back.
_WITHDRAW_TIMEOUT = 3.0


class Ticket:
    """A place in the queue, held until it has led to a game that starts."""

    def __init__(self, connection: Connection, token: str | None, request: QueueRequest) -> None:
        self._connection = connection
        self._token = token
        self._request = request
        self._matched = ""

    async def game(self, on_status: Callable[[QueueStatus], object] | None) -> Game:
        try:
            while True:
                self._matched = await self._match(on_status)
                if game := await self._show_up():
                    return game
                self._matched = ""
        except asyncio.CancelledError:
            with suppress(ClientError, TimeoutError):
                await asyncio.wait_for(self._withdraw(), _WITHDRAW_TIMEOUT)
            raise

    async def _match(self, on_status: Callable[[QueueStatus], object] | None) -> str:
        backoff, resuming = self._connection.backoff(), False
        while True:
            stream = self._connection.read(
                lambda stubs: stubs.matchmaking.Queue(self._request, metadata=bearer(self._token)),
                self._request,
            )
            try:
                async with aclosing(stream) as responses:
                    async for response in responses:
                        backoff.reset()
                        resuming = True
                        if response.HasField("matched"):
                            return response.matched.id
                        if response.HasField("withdrawn"):
                            raise WrongStateError(
                                "another client with the same name took over or cancelled this "
                                "place in the queue. Give each client its own name."
                            )
                        if on_status and response.HasField("waiting"):
                            on_status(response.waiting)
                raise UnavailableError("the queue's stream ended without a match.")
            except ClientError as error:
                await self._connection.recover(error, backoff, resuming)

    async def _show_up(self) -> Game | None:
        """Join the match and wait for the others. None if it is called off."""
        request = JoinGameRequest(game_id=self._matched)
        try:
            joined = await self._connection.call(lambda s: s.games.JoinGame, request, self._token)
        except (WrongStateError, NotFoundError):
            return None
        game = joined.game
        if game.status == GameStatus.GAME_STATUS_WAITING:
            watch = WatchGameRequest(game_id=game.id)
            async with SpectatorUpdates(self._connection, bearer(self._token), watch) as updates:
                async for update in updates:
                    game = updates.game
                    if update.status != GameStatus.GAME_STATUS_WAITING:
                        break
        return None if game.status == GameStatus.GAME_STATUS_ABORTED else game

    async def _withdraw(self) -> None:
        call = self._connection.call
        late = await call(lambda s: s.matchmaking.CancelTicket, CancelTicketRequest(), self._token)
        if game_id := late.matched.id or self._matched:
            # Declining sends the others back to the queue at once.
            await call(lambda s: s.games.LeaveGame, LeaveGameRequest(game_id=game_id), self._token)


async def inbox_lists(
    connection: Connection, token: str | None, follow_turns: bool = False
) -> AsyncGenerator[list[InboxEntry], None]:
    """The whole inbox, and then each batch of changes, across reconnections."""
    request = WatchInboxRequest(follow_turns=follow_turns)
    known: dict[str, InboxEntry] = {}
    backoff, resuming = connection.backoff(), False
    while True:
        stream = connection.read(
            lambda stubs: stubs.lobby.WatchInbox(request, metadata=bearer(token)), request
        )
        try:
            async with aclosing(stream) as responses:
                async for response in responses:
                    backoff.reset()
                    resuming = True
                    if response.HasField("current"):
                        entries = list(response.current.entries)
                        entries += _closed_meanwhile(known, entries)
                        yield _changes(known, entries, follow_turns)
                    elif response.HasField("changed"):
                        yield _changes(known, list(response.changed.entries), follow_turns)
            raise UnavailableError("the inbox's stream ended.")
        except ClientError as error:
            await connection.recover(error, backoff, resuming)


def _closed_meanwhile(known: dict[str, InboxEntry], current: list[InboxEntry]) -> list[InboxEntry]:
    present = {entry.game.id for entry in current}
    return [
        InboxEntry(state=InboxState.INBOX_STATE_CLOSED, game=entry.game)
        for game_id, entry in known.items()
        if game_id not in present
    ]


def _changes(
    known: dict[str, InboxEntry], entries: list[InboxEntry], turns: bool
) -> list[InboxEntry]:
    changes = []
    for entry in entries:
        before = known.pop(entry.game.id, None)
        if entry.state != InboxState.INBOX_STATE_CLOSED:
            known[entry.game.id] = entry
        if before is None or _compared_parts(before, turns) != _compared_parts(entry, turns):
            changes.append(entry)
    return changes


def _compared_parts(entry: InboxEntry, turns: bool) -> object:
    game = entry.game
    return entry.state, game.status, list(game.seats), turns and (game.version, game.deadline)
