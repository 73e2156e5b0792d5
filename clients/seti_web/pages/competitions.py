"""The published tournaments, with their standings and games."""

from starlette.requests import Request
from starlette.responses import Response

from seti.v1.competition_service_pb2 import ListCompetitionGamesRequest, ListCompetitionsRequest
from seti_web.pages.addresses import PAGE_SIZE, name_of, page_of
from seti_web.pages.rendering import render
from seti_web.visitors import client_for


async def competitions(request: Request) -> Response:
    listing = ListCompetitionsRequest(page_size=PAGE_SIZE, page_token=page_of(request))
    page = await client_for(request).call(lambda s: s.competitions.ListCompetitions, listing)
    return render(request, "competitions.html", page=page)


async def competition(request: Request) -> Response:
    client, name = client_for(request), name_of(request)
    listing = ListCompetitionGamesRequest(
        name=name, page_size=PAGE_SIZE, page_token=page_of(request)
    )
    found = await client.get_competition(name)
    page = await client.call(lambda s: s.competitions.ListCompetitionGames, listing)
    return render(
        request,
        "competition.html",
        competition=found.competition,
        standings=found.standings,
        page=page,
    )
