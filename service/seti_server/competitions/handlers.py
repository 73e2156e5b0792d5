"""CompetitionService."""

from seti.v1 import competition_service_pb2 as api
from seti_server.archive.read_through import ReadThrough
from seti_server.batches import in_batches
from seti_server.competitions.competitions import Competitions
from seti_server.competitions.opening import CompetitionOpening
from seti_server.competitions.seating import game_plan
from seti_server.competitions.store import EVERYONE
from seti_server.errors import invalid
from seti_server.games.games import Games
from seti_server.games.ids import requested_game_id
from seti_server.limits import RateLimit
from seti_server.players.players import Players
from seti_server.rpc.calls import Call, anonymous, costly
from seti_server.rpc.paging import MAX_PAGE_SIZE, key_in, page_size, page_token


class CompetitionHandlers:
    def __init__(
        self,
        competitions: Competitions,
        games: Games,
        finished: ReadThrough,
        players: Players,
        calls: RateLimit,
    ) -> None:
        self._competitions = competitions
        self._games = games
        self._finished = finished
        self._players = players
        self._calls = calls

    @anonymous
    async def ListCompetitions(
        self, request: api.ListCompetitionsRequest, call: Call
    ) -> api.ListCompetitionsResponse:
        whose = (await self._players.named(request.organiser)).id if request.organiser else EVERYONE
        listing = f"competitions:{whose}"
        competitions, last = await self._competitions.page(
            whose, key_in(listing, request.page_token), page_size(request.page_size)
        )
        token = last and page_token(listing, last)
        return api.ListCompetitionsResponse(competitions=competitions, next_page_token=token)

    @anonymous
    async def GetCompetition(
        self, request: api.GetCompetitionRequest, call: Call
    ) -> api.GetCompetitionResponse:
        whole = await self._competitions.named(request.name)
        return api.GetCompetitionResponse(
            competition=whole.competition, standings=whole.rest.standings
        )

    @anonymous
    async def ListCompetitionGames(
        self, request: api.ListCompetitionGamesRequest, call: Call
    ) -> api.ListCompetitionGamesResponse:
        whole = await self._competitions.named(request.name)
        listing = f"competition:{whole.competition.id}"
        after = key_in(listing, request.page_token)
        games, last = await self._competitions.games(
            whole, int(after) if after.isdigit() else 0, page_size(request.page_size)
        )
        token = page_token(listing, str(last)) if last else ""
        return api.ListCompetitionGamesResponse(games=games, next_page_token=token)

    @costly
    async def OpenCompetition(
        self, request: api.OpenCompetitionRequest, call: Call
    ) -> api.OpenCompetitionResponse:
        self._calls.overdraw(call.client, len(request.entrants))
        opening = await CompetitionOpening.checked(
            request, call.player, self._players, call.settings
        )
        competition = await self._competitions.open(opening, validate_only=request.validate_only)
        return api.OpenCompetitionResponse(competition=competition)

    @costly
    async def CreateCompetitionGame(
        self, request: api.CreateCompetitionGameRequest, call: Call
    ) -> api.CreateCompetitionGameResponse:
        game_id = requested_game_id(call.player.id, request.request_id)
        whole, _ = await self._competitions.own(request.competition_id, call.player)
        plan = await game_plan(whole, request, call.player, call.token or "", self._players)
        return api.CreateCompetitionGameResponse(game=await self._games.create(plan, game_id))

    @costly
    async def PublishGames(
        self, request: api.PublishGamesRequest, call: Call
    ) -> api.PublishGamesResponse:
        if len(request.game_ids) > MAX_PAGE_SIZE:
            raise invalid(f"Publish at most {MAX_PAGE_SIZE} games at a time.")
        self._calls.overdraw(call.client, len(request.game_ids))
        games = await in_batches(self._finished.get, request.game_ids)
        competition = await self._competitions.publish(request, games, call.player)
        return api.PublishGamesResponse(competition=competition)

    @costly
    async def DeleteCompetition(
        self, request: api.DeleteCompetitionRequest, call: Call
    ) -> api.DeleteCompetitionResponse:
        await self._competitions.delete(request.name, call.player)
        return api.DeleteCompetitionResponse()
