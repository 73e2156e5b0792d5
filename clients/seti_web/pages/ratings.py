"""The leaderboard of each season, and players' profiles."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from seti.v1.rating_service_pb2 import ListHistoryRequest, ListLeaderboardRequest, Season
from seti_client import Client
from seti_web.pages.addresses import PAGE_SIZE, name_of, page_of
from seti_web.pages.rating_chart import rating_chart
from seti_web.pages.rendering import render
from seti_web.visitors import client_for


async def leaderboard(request: Request) -> Response:
    client = client_for(request)
    season, seasons = await _seasons(client, request)
    listing = ListLeaderboardRequest(
        season=season.number, page_size=PAGE_SIZE, page_token=page_of(request)
    )
    page, pools = await asyncio.gather(
        client.call(lambda s: s.ratings.ListLeaderboard, listing), client.list_pools()
    )
    return render(
        request, "leaderboard.html", season=season, seasons=seasons, page=page, pools=pools
    )


async def profile(request: Request) -> Response:
    client, name = client_for(request), name_of(request)
    season, seasons = await _seasons(client, request)
    listing = ListHistoryRequest(name=name, page_size=PAGE_SIZE, page_token=page_of(request))
    standing = await client.get_profile(name, season=season.number)
    page = await client.call(lambda s: s.ratings.ListHistory, listing)
    return render(
        request,
        "profile.html",
        season=season,
        seasons=seasons,
        profile=standing,
        page=page,
        chart=None if listing.page_token else rating_chart(page.games, season),
    )


async def _seasons(client: Client, request: Request) -> tuple[Season, list[Season]]:
    """The season that the address asks for, or else the current one, and all of them."""
    seasons = [season async for season in client.seasons()]
    wanted = request.query_params.get("season", str(seasons[0].number))
    for season in seasons:
        if str(season.number) == wanted:
            return season, seasons
    raise HTTPException(404)
