"""RatingService."""

from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import (
    GetProfileRequest,
    GetProfileResponse,
    ListHistoryRequest,
    ListHistoryResponse,
    ListLeaderboardRequest,
    ListLeaderboardResponse,
)
from seti_server.errors import invalid
from seti_server.players.players import Players
from seti_server.ratings.history import History
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.leaderboard import Leaderboard
from seti_server.rpc.calls import Call, anonymous
from seti_server.rpc.paging import key_in, page_size, page_token


class RatingHandlers:
    def __init__(
        self, players: Players, ladder: Ladder, leaderboard: Leaderboard, history: History
    ) -> None:
        self._players = players
        self._ladder = ladder
        self._leaderboard = leaderboard
        self._history = history

    @anonymous
    async def ListLeaderboard(
        self, request: ListLeaderboardRequest, call: Call
    ) -> ListLeaderboardResponse:
        after = key_in("leaderboard", request.page_token)
        profiles, last = await self._leaderboard.page(after, page_size(request.page_size))
        token = last and page_token("leaderboard", last)
        return ListLeaderboardResponse(profiles=profiles, next_page_token=token)

    @anonymous
    async def GetProfile(self, request: GetProfileRequest, call: Call) -> GetProfileResponse:
        player = await self._subject(request.name, call)
        return GetProfileResponse(profile=await self._ladder.profile(player))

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
