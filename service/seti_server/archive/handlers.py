"""ArchiveService."""

import hashlib
from typing import TYPE_CHECKING

from google.protobuf.timestamp_pb2 import Timestamp

from seti.v1.archive_service_pb2 import ListFinishedGamesRequest, ListFinishedGamesResponse
from seti.v1.errors_pb2 import ERROR_REASON_NO_ARCHIVE
from seti_server.archive.archived_game import GameFilter
from seti_server.competitions.competitions import Competitions
from seti_server.competitions.visibility import Visibility
from seti_server.errors import RefusalError, invalid
from seti_server.players.players import Players
from seti_server.rpc.calls import Call, anonymous, costly
from seti_server.rpc.paging import key_in, page_size, page_token

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive


class ArchiveHandlers:
    def __init__(
        self,
        archive: "Archive | None",
        players: Players,
        competitions: Competitions,
        visibility: Visibility,
    ) -> None:
        self._archive = archive
        self._players = players
        self._competitions = competitions
        self._visibility = visibility

    @anonymous
    @costly
    async def ListFinishedGames(
        self, request: ListFinishedGamesRequest, call: Call
    ) -> ListFinishedGamesResponse:
        if self._archive is None:
            raise RefusalError(
                ERROR_REASON_NO_ARCHIVE,
                "This server keeps no archive, so it can't list finished games. "
                "Its operator can start it with --archive.",
            )
        name, competition_id = request.player_name, ""
        if request.competition:
            competition_id = (await self._competitions.named(request.competition)).competition.id
        wanted = GameFilter(
            name_key=name and await self._players.key_of(name),
            competition_id=competition_id,
            since=_microseconds("since", request.since) if request.HasField("since") else None,
            until=_microseconds("until", request.until) if request.HasField("until") else None,
        )
        listing = f"finished:{hashlib.sha256(ascii(wanted).encode()).hexdigest()[:8]}"
        below = key_in(listing, request.page_token)
        games, last = await self._archive.public_games(wanted, below, page_size(request.page_size))
        if name and not (games or below):
            # A misspelt name is refused, unlike a player who has no such games.
            await self._players.named(name)
        if competition_id:
            games = await self._visibility.published(competition_id, games)
        token = last and page_token(listing, last)
        return ListFinishedGamesResponse(games=games, next_page_token=token)


def _microseconds(field: str, time: Timestamp) -> int:
    try:
        return time.ToMicroseconds()
    except ValueError:
        raise invalid(f"`{field}` is not a time between the years 1 and 9999.") from None
