"""RatingService."""

from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import (
    GetProfileRequest,
    GetProfileResponse,
    ListHistoryRequest,
    ListHistoryResponse,
    ListLeaderboardRequest,
    ListLeaderboardResponse,
    ListSeasonsRequest,
    ListSeasonsResponse,
)
from seti_server.errors import invalid
from seti_server.players.players import Players
from seti_server.ratings.history import History
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.leaderboard import Leaderboard
from seti_server.ratings.seasons import Seasons
from seti_server.rpc.calls import Call, anonymous
from seti_server.rpc.paging import key_in, numbered_key_in, page_size, page_token


class RatingHandlers:
    def __init__(
        self,
        players: Players,
        ladder: Ladder,
        seasons: Seasons,
        leaderboard: Leaderboard,
        history: History,
    ) -> None:
        self._players = players
        self._ladder = ladder
        self._seasons = seasons
        self._leaderboard = leaderboard
        self._history = history

    @anonymous
    async def ListLeaderboard(
        self, request: ListLeaderboardRequest, call: Call
    ) -> ListLeaderboardResponse:
        listing = f"leaderboard:{request.season}" if request.season else "leaderboard"
        season, after = numbered_key_in(listing, request.page_token)
        # A token names its season, so that a listing stays in it. Season 1's are those of 1.0.
        season = await self._seasons.checked((season or 1) if after else request.season)
        profiles, last = await self._leaderboard.page(season, after, page_size(request.page_size))
        token = last and page_token(listing, f"{season}/{last}" if season > 1 else last)
        return ListLeaderboardResponse(profiles=profiles, next_page_token=token)

    @anonymous
    async def GetProfile(self, request: GetProfileRequest, call: Call) -> GetProfileResponse:
        player = await self._subject(request.name, call)
        season = await self._seasons.checked(request.season)
        return GetProfileResponse(profile=await self._ladder.profile(season, player))

    @anonymous
    async def ListSeasons(self, request: ListSeasonsRequest, call: Call) -> ListSeasonsResponse:
        newest = await self._seasons.checked(numbered_key_in("seasons", request.page_token)[0])
        seasons = await self._seasons.down_from(newest, page_size(request.page_size))
        older = newest - len(seasons)
        token = page_token("seasons", f"{older}/") if older else ""
        return ListSeasonsResponse(seasons=seasons, next_page_token=token)

    @anonymous
    async def ListHistory(self, request: ListHistoryRequest, call: Call) -> ListHistoryResponse:
        player = await self._subject(request.name, call)
        listing = f"history:{player.id}"
        games, last = await self._history.page(
            player.id,
            key_in(listing, request.page_token),
            page_size(request.page_size),
            unlisted=call.viewer is not None and call.viewer.id == player.id,
        )
        return ListHistoryResponse(games=games, next_page_token=last and page_token(listing, last))

    async def _subject(self, name: str, call: Call) -> Account:
        if name:
            return await self._players.named(name)
        if call.viewer is None:
            raise invalid("Name a player, or send your token to ask about yourself.")
        return call.viewer
