"""A client's calls that look up games, records, the catalog and ratings."""

from collections.abc import AsyncGenerator
from datetime import datetime

from seti.v1 import game_service_pb2 as games
from seti.v1.archive_service_pb2 import ListFinishedGamesRequest
from seti.v1.catalog_pb2 import Catalog
from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.lobby_service_pb2 import ListGamesRequest
from seti.v1.rating_service_pb2 import (
    GetProfileRequest,
    ListHistoryRequest,
    ListLeaderboardRequest,
    ListSeasonsRequest,
    PastGame,
    Profile,
    Season,
)
from seti.v1.record_pb2 import Record
from seti_client.base import BaseClient
from seti_client.requests import season_number, text
from seti_records.packing import unpacked
from seti_records.replaying import with_pinned_rules


class LookupCalls(BaseClient):
    async def get_game(self, game_id: str) -> Game:
        """A game's seats, status and results."""
        request = games.GetGameRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.GetGame, request)).game

    async def get_record(self, game_id: str) -> Record:
        """The record of a finished game."""
        request = games.GetRecordRequest(game_id=text(game_id))
        reply = await self.call(lambda s: s.games.GetRecord, request)
        return with_pinned_rules(unpacked(reply.record))

    async def get_catalog(self, revision: int = 0, *, language: str = "") -> Catalog:
        """The board, cards and species, for a game's `rules_revision` or else for new games."""
        request = games.GetCatalogRequest(rules_revision=revision, language=text(language))
        return (await self.call(lambda s: s.games.GetCatalog, request)).catalog

    async def get_profile(self, name: str = "", *, season: int = 0) -> Profile:
        """The rating and place of that player, or one's own, now or in a past season."""
        request = GetProfileRequest(name=text(name), season=season_number(season))
        return (await self.call(lambda s: s.ratings.GetProfile, request)).profile

    def list_games(
        self, status: GameStatus.ValueType = GameStatus.GAME_STATUS_UNSPECIFIED
    ) -> AsyncGenerator[Game, None]:
        """The lobby's games: the waiting, then the running, unless `status` picks one kind."""
        return self._paged(lambda s: s.lobby.ListGames, ListGamesRequest(status=status), "games")

    def finished_games(
        self,
        *,
        player: str = "",
        competition: str = "",
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> AsyncGenerator[Game, None]:
        """The public games in the server's archive, newest first. A naive time is local."""
        request = ListFinishedGamesRequest(player_name=text(player), competition=text(competition))
        for field, time in ((request.since, since), (request.until, until)):
            if time:
                field.FromDatetime(time.astimezone())
        return self._paged(lambda s: s.archive.ListFinishedGames, request, "games")

    def leaderboard(self, *, season: int = 0) -> AsyncGenerator[Profile, None]:
        """The rated players of the current season, or of a past one, best first."""
        request = ListLeaderboardRequest(season=season_number(season))
        return self._paged(lambda s: s.ratings.ListLeaderboard, request, "profiles")

    def seasons(self) -> AsyncGenerator[Season, None]:
        """The current season, and then the past ones, newest first."""
        return self._paged(lambda s: s.ratings.ListSeasons, ListSeasonsRequest(), "seasons")

    def history(self, name: str = "") -> AsyncGenerator[PastGame, None]:
        """The finished games of the player of that name, or one's own, newest first."""
        request = ListHistoryRequest(name=text(name))
        return self._paged(lambda s: s.ratings.ListHistory, request, "games")
