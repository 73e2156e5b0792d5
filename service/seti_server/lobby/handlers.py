"""LobbyService."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from seti.v1 import game_pb2
from seti.v1.lobby_service_pb2 import (
    InboxEntries,
    ListGamesRequest,
    ListGamesResponse,
    WatchInboxRequest,
    WatchInboxResponse,
)
from seti_server.errors import invalid
from seti_server.lobby.inbox import Inbox
from seti_server.lobby.listings import RUNNING, WAITING, Listings
from seti_server.rpc.calls import Call, anonymous
from seti_server.rpc.paging import key_in, page_size, page_token

_LISTS = {
    game_pb2.GAME_STATUS_UNSPECIFIED: [WAITING, RUNNING],
    game_pb2.GAME_STATUS_WAITING: [WAITING],
    game_pb2.GAME_STATUS_RUNNING: [RUNNING],
}


class LobbyHandlers:
    def __init__(self, listings: Listings, inbox: Inbox) -> None:
        self._listings = listings
        self._inbox = inbox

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
        async with aclosing(self._inbox.watch(call.player.id, call.heartbeat_interval)) as news:
            yield WatchInboxResponse(current=InboxEntries(entries=await anext(news)))
            async for entries in news:
                if entries:
                    yield WatchInboxResponse(changed=InboxEntries(entries=entries))
                else:
                    yield WatchInboxResponse(heartbeat=call.heartbeat())
