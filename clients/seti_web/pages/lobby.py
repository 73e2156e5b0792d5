"""The public games: open, running and finished."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from seti.v1.archive_service_pb2 import ListFinishedGamesRequest, ListFinishedGamesResponse
from seti.v1.game_pb2 import GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from seti.v1.lobby_service_pb2 import ListGamesRequest, ListGamesResponse
from seti_client import Client, ClientError
from seti_web.pages.addresses import PAGE_SIZE, page_of
from seti_web.pages.rendering import render
from seti_web.visitors import client_for

_STATUSES = {"open": GAME_STATUS_WAITING, "running": GAME_STATUS_RUNNING}
_KINDS = (*_STATUSES, "finished")
_OF_EACH_KIND = 12

_Page = ListGamesResponse | ListFinishedGamesResponse


async def lobby(request: Request) -> Response:
    """The newest games of each kind, or with `?games=KIND` all of one kind, a page at a time."""
    client, kind = client_for(request), request.query_params.get("games")
    if kind is None:
        pages = await asyncio.gather(*(_newest(client, each) for each in _KINDS))
        lists = {each: page for each, page in zip(_KINDS, pages, strict=True) if page is not None}
    elif kind in _KINDS:
        lists = {kind: await _list(client, kind, PAGE_SIZE, page_of(request))}
    else:
        raise HTTPException(404)
    return render(request, "lobby.html", lists=lists, overview=kind is None)


async def _newest(client: Client, kind: str) -> _Page | None:
    try:
        return await _list(client, kind, _OF_EACH_KIND, "")
    except ClientError:
        # A server may have no archive, and the lobby must work while its database is down.
        if kind in _STATUSES:
            raise
        return None


async def _list(client: Client, kind: str, size: int, token: str) -> _Page:
    if kind in _STATUSES:
        listing = ListGamesRequest(status=_STATUSES[kind], page_size=size, page_token=token)
        return await client.call(lambda s: s.lobby.ListGames, listing)
    finished = ListFinishedGamesRequest(page_size=size, page_token=token)
    return await client.call(lambda s: s.archive.ListFinishedGames, finished)
