"""The operator's calls."""

from collections.abc import AsyncGenerator

from seti.v1 import admin_service_pb2 as admin
from seti.v1.game_pb2 import Game
from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import Profile, Season
from seti_client.client import Client
from seti_client.requests import season_number, text

_PAGE_SIZE = 200


class Admin:
    """The operator's calls, over a client whose token is the server's admin token."""

    def __init__(self, client: Client) -> None:
        self._call = client.call

    async def create_player(self, name: str) -> tuple[Account, str]:
        """A new player and their token, even when registration is closed."""
        request = admin.CreatePlayerRequest(name=text(name))
        reply = await self._call(lambda s: s.admin.CreatePlayer, request)
        return reply.player, reply.token

    async def reissue_token(self, name: str) -> tuple[Account, str]:
        """A player and their new token. The old one stops working."""
        request = admin.ReissueTokenRequest(name=text(name))
        reply = await self._call(lambda s: s.admin.ReissueToken, request)
        return reply.player, reply.token

    async def ban(self, name: str) -> Account:
        """Refuse all of a player's calls, and end their streams."""
        request = admin.BanPlayerRequest(name=text(name))
        return (await self._call(lambda s: s.admin.BanPlayer, request)).player

    async def unban(self, name: str) -> Account:
        """Lift a ban."""
        request = admin.UnbanPlayerRequest(name=text(name))
        return (await self._call(lambda s: s.admin.UnbanPlayer, request)).player

    async def players(self) -> AsyncGenerator[admin.ListedPlayer, None]:
        """Every player with their rating, once each, in no particular order."""
        request, seen = admin.ListPlayersRequest(page_size=_PAGE_SIZE), set()
        while True:
            page = await self._call(lambda s: s.admin.ListPlayers, request)
            for listed in page.players:
                if listed.player.id not in seen:
                    seen.add(listed.player.id)
                    yield listed
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def reset_rating(self, name: str, *, season: int = 0) -> Profile:
        """Remove a player's standing from the current season, or a past one, and return it."""
        request = admin.ResetRatingRequest(name=text(name), season=season_number(season))
        return (await self._call(lambda s: s.admin.ResetRating, request)).removed

    async def start_season(self, number: int) -> Season:
        """Start the next season, which must have this number. A repeat changes nothing."""
        request = admin.StartSeasonRequest(number=season_number(number))
        return (await self._call(lambda s: s.admin.StartSeason, request)).season

    async def inspect_game(self, game_id: str) -> admin.InspectGameResponse:
        """A game's seats, clocks and public position, and how it is stored."""
        request = admin.InspectGameRequest(game_id=text(game_id))
        return await self._call(lambda s: s.admin.InspectGame, request)

    async def abort_game(self, game_id: str) -> Game:
        """Stop a game, which then has no result and is not rated."""
        request = admin.TerminateGameRequest(game_id=text(game_id))
        return (await self._call(lambda s: s.admin.TerminateGame, request)).game

    async def delete_competition(self, name: str) -> None:
        """Delete anyone's competition. Its games are then private."""
        request = admin.RemoveCompetitionRequest(name=text(name))
        await self._call(lambda s: s.admin.RemoveCompetition, request)

    async def games_of(self, name: str) -> list[Game]:
        """A player's unfinished games, and then the ended ones that are kept, newest first."""
        request = admin.ListPlayerGamesRequest(name=text(name), page_size=_PAGE_SIZE)
        games: dict[str, Game] = {}
        while True:
            page = await self._call(lambda s: s.admin.ListPlayerGames, request)
            games.update((game.id, game) for game in page.games)
            if not page.next_page_token:
                return list(games.values())
            request.page_token = page.next_page_token

    async def end_games_of(self, name: str) -> int:
        """Take a player out of all their unfinished games, and say how many those were."""
        request = admin.EndPlayerGamesRequest(name=text(name))
        return (await self._call(lambda s: s.admin.EndPlayerGames, request)).ended

    async def purge_games_of(self, name: str) -> admin.PurgePlayerGamesResponse:
        """End a player's games, and delete those that are kept for nobody else."""
        request = admin.PurgePlayerGamesRequest(name=text(name))
        return await self._call(lambda s: s.admin.PurgePlayerGames, request)

    async def erase(self, name: str) -> int:
        """Delete a player, and their name wherever it is shown. Says how many games had it."""
        request = admin.ErasePlayerRequest(name=text(name))
        return (await self._call(lambda s: s.admin.ErasePlayer, request)).games
