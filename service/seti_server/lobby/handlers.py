"""LobbyService."""

from collections.abc import AsyncIterator

from seti.v1 import game_pb2
from seti.v1.lobby_service_pb2 import (
    InboxEntries,
    ListGamesRequest,
    ListGamesResponse,
    WatchInboxRequest,
    WatchInboxResponse,
)
from seti_server.errors import invalid
from seti_server.limits import RateLimit
from seti_server.lobby.inbox import Inbox
from seti_server.lobby.listings import OVERFLOW, RUNNING, WAITING, Listings
from seti_server.rpc.calls import Call, anonymous
from seti_server.rpc.paging import key_in, page_size, page_token

_LISTS = {
    game_pb2.GAME_STATUS_UNSPECIFIED: [WAITING, WAITING + OVERFLOW, RUNNING, RUNNING + OVERFLOW],
    game_pb2.GAME_STATUS_WAITING: [WAITING, WAITING + OVERFLOW],
    game_pb2.GAME_STATUS_RUNNING: [RUNNING, RUNNING + OVERFLOW],
}
# About a kilobyte.
_ENTRIES_PER_CALL = 3


class LobbyHandlers:
    def __init__(self, listings: Listings, inbox: Inbox, calls: RateLimit) -> None:
        self._listings = listings
        self._inbox = inbox
        self._calls = calls

    @anonymous
    async def ListGames(self, request: ListGamesRequest, call: Call) -> ListGamesResponse:
        if request.status not in _LISTS:
            raise invalid(
                "The lobby lists only waiting and running games. ListHistory has finished ones."
            )
        listing, lists = f"games:{request.status}", _LISTS[request.status]
        first, _, below = key_in(listing, request.page_token).partition("/")
        response, size = ListGamesResponse(), page_size(request.page_size)
        for list_name in lists[lists.index(first) if first in lists else 0 :]:
            if room := size - len(response.games):
                games, below = await self._listings.page(list_name, below, room)
                response.games.extend(games)
            if below or not room:
                response.next_page_token = page_token(listing, f"{list_name}/{below}")
                break
        return response

    async def WatchInbox(
        self, request: WatchInboxRequest, call: Call
    ) -> AsyncIterator[WatchInboxResponse]:
        call.streams.follow(call, "inbox")
        with self._inbox.watch(call.player.id, follow_turns=request.follow_turns) as watcher:
            entries = await watcher.read(None)
            self._calls.overdraw(call.client, len(entries) // _ENTRIES_PER_CALL)
            yield WatchInboxResponse(current=InboxEntries(entries=entries))
            while True:
                if entries := await watcher.read(call.heartbeat_interval):
                    call.streams.charge(call, 1 + len(entries) // _ENTRIES_PER_CALL)
                    yield WatchInboxResponse(changed=InboxEntries(entries=entries))
                else:
                    yield WatchInboxResponse(heartbeat=call.heartbeat())
