"""AdminService."""

from seti.v1 import admin_service_pb2 as api
from seti.v1.state_pb2 import View
from seti_server.admin.erasure import Erasure
from seti_server.admin.moderation import Moderation
from seti_server.competitions.competitions import Competitions
from seti_server.games.clock import LONGEST_MS, GameClock
from seti_server.games.games import Games
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import clocks_at
from seti_server.games.store import partition_of
from seti_server.logs import log
from seti_server.players.players import Players
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.seasons import Seasons
from seti_server.rpc.calls import Access, Call, access
from seti_server.rpc.paging import key_in, page_size, page_token


class AdminHandlers:
    def __init__(
        self,
        players: Players,
        games: Games,
        moderation: Moderation,
        erasure: Erasure,
        clock: GameClock,
        ladder: Ladder,
        seasons: Seasons,
        competitions: Competitions,
    ) -> None:
        self._players = players
        self._games = games
        self._moderation = moderation
        self._erasure = erasure
        self._clock = clock
        self._ladder = ladder
        self._seasons = seasons
        self._competitions = competitions

    @access(Access.OPERATOR)
    async def CreatePlayer(
        self, request: api.CreatePlayerRequest, call: Call
    ) -> api.CreatePlayerResponse:
        player, token = await self._players.register(request.name)
        return api.CreatePlayerResponse(player=player, token=token)

    @access(Access.OPERATOR)
    async def ReissueToken(
        self, request: api.ReissueTokenRequest, call: Call
    ) -> api.ReissueTokenResponse:
        player, token = await self._players.replace_token(request.name)
        return api.ReissueTokenResponse(player=player, token=token)

    @access(Access.OPERATOR)
    async def BanPlayer(self, request: api.BanPlayerRequest, call: Call) -> api.BanPlayerResponse:
        player = await self._players.set_banned(request.name, True)
        await self._moderation.stop_bots_of(player)
        return api.BanPlayerResponse(player=player)

    @access(Access.OPERATOR)
    async def UnbanPlayer(
        self, request: api.UnbanPlayerRequest, call: Call
    ) -> api.UnbanPlayerResponse:
        return api.UnbanPlayerResponse(player=await self._players.set_banned(request.name, False))

    @access(Access.OPERATOR)
    async def ListPlayers(
        self, request: api.ListPlayersRequest, call: Call
    ) -> api.ListPlayersResponse:
        players, last = await self._players.page(
            key_in("players", request.page_token), page_size(request.page_size)
        )
        profiles = await self._ladder.current_profiles([player.id for player in players])
        response = api.ListPlayersResponse(next_page_token=last and page_token("players", last))
        for player, profile in zip(players, profiles, strict=True):
            response.players.add(
                player=player, rating=profile.rating, rated_games=profile.rated_games
            )
        return response

    @access(Access.OPERATOR)
    async def ResetRating(
        self, request: api.ResetRatingRequest, call: Call
    ) -> api.ResetRatingResponse:
        player = await self._players.named(request.name)
        season = await self._seasons.checked(request.season)
        removed = await self._ladder.remove(season, player.id)
        removed.player_id, removed.name = player.id, player.name
        log.info("rating reset", player=player.id, season=season, rating=removed.rating.value)
        return api.ResetRatingResponse(removed=removed)

    @access(Access.OPERATOR)
    async def StartSeason(
        self, request: api.StartSeasonRequest, call: Call
    ) -> api.StartSeasonResponse:
        return api.StartSeasonResponse(season=await self._seasons.start(request.number))

    @access(Access.OPERATOR)
    async def RemoveCompetition(
        self, request: api.RemoveCompetitionRequest, call: Call
    ) -> api.RemoveCompetitionResponse:
        await self._competitions.delete(request.name, None)
        return api.RemoveCompetitionResponse()

    @access(Access.OPERATOR)
    async def InspectGame(
        self, request: api.InspectGameRequest, call: Call
    ) -> api.InspectGameResponse:
        stored = await self._games.stored(request.game_id)
        position = CommittedPosition(b"", stored.SerializeToString(), stored)
        partition = partition_of(stored.game.id)
        now = self._clock.now(partition)
        return api.InspectGameResponse(
            game=self._games.shown(stored),
            view=View.FromString(view) if (view := position.view(None)) else None,
            seat_to_act=position.actor,
            clocks_ms=clocks_at(stored, now),
            deadline_in_ms=0 if position.over else min(max(stored.deadline - now, 0), LONGEST_MS),
            snapshot_bytes=len(position.snapshot),
            partition=partition,
        )

    @access(Access.OPERATOR)
    async def TerminateGame(
        self, request: api.TerminateGameRequest, call: Call
    ) -> api.TerminateGameResponse:
        return api.TerminateGameResponse(game=await self._moderation.abort(request.game_id))

    @access(Access.OPERATOR)
    async def ListPlayerGames(
        self, request: api.ListPlayerGamesRequest, call: Call
    ) -> api.ListPlayerGamesResponse:
        player = await self._players.named(request.name)
        listing = f"games-of:{player.id}"
        games, last = await self._moderation.page(
            player, key_in(listing, request.page_token), page_size(request.page_size)
        )
        token = last and page_token(listing, last)
        return api.ListPlayerGamesResponse(games=games, next_page_token=token)

    @access(Access.OPERATOR)
    async def EndPlayerGames(
        self, request: api.EndPlayerGamesRequest, call: Call
    ) -> api.EndPlayerGamesResponse:
        ended = await self._moderation.end_games_of(await self._players.named(request.name))
        return api.EndPlayerGamesResponse(ended=ended)

    @access(Access.OPERATOR)
    async def PurgePlayerGames(
        self, request: api.PurgePlayerGamesRequest, call: Call
    ) -> api.PurgePlayerGamesResponse:
        player = await self._players.named(request.name)
        ended, deleted, left = await self._moderation.purge_games_of(player)
        return api.PurgePlayerGamesResponse(ended=ended, deleted=deleted, kept_for_others=left)

    @access(Access.OPERATOR)
    async def ErasePlayer(
        self, request: api.ErasePlayerRequest, call: Call
    ) -> api.ErasePlayerResponse:
        return api.ErasePlayerResponse(games=await self._erasure.erase(request.name))
