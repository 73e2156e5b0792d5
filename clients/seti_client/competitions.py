"""A client's calls for competitions: reading them, and running one."""

from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence

from seti.v1 import competition_service_pb2 as api
from seti.v1.components_pb2 import Rules
from seti.v1.game_pb2 import Game
from seti_client.base import BaseClient
from seti_client.clocks import ClockLike
from seti_client.requests import SpeciesLike, game_settings, request_id, text

_PAGE_SIZE = 200


class CompetitionCalls(BaseClient):
    def list_competitions(self, organiser: str = "") -> AsyncGenerator[api.Competition, None]:
        """The competitions, or those of the player of that name, newest first."""
        request = api.ListCompetitionsRequest(organiser=text(organiser))
        return self._paged(lambda s: s.competitions.ListCompetitions, request, "competitions")

    async def get_competition(self, name: str) -> api.GetCompetitionResponse:
        """A `competition`, and its `standings`, best first."""
        request = api.GetCompetitionRequest(name=text(name))
        return await self.call(lambda s: s.competitions.GetCompetition, request)

    def competition_games(self, name: str) -> AsyncGenerator[api.CompetitionGame, None]:
        """A competition's published games with their results, in the order of their numbers."""
        request = api.ListCompetitionGamesRequest(name=text(name), page_size=_PAGE_SIZE)
        return self._paged(lambda s: s.competitions.ListCompetitionGames, request, "games")

    async def open_competition(
        self,
        name: str,
        key: str,
        entrants: Mapping[str, str | None],
        *,
        games: int,
        players: int,
        title: str = "",
        rules: str | Rules = "house",
        clock: ClockLike = None,
        validate_only: bool = False,
    ) -> api.Competition:
        """Make a competition of `games` planned games, or take it up again with the same `key`.

        `entrants` gives each one's name and its player's, or None for a bot of the caller's. They
        are numbered in that order, from zero.
        """
        request = api.OpenCompetitionRequest(
            name=text(name),
            key=key,
            title=text(title),
            settings=game_settings(players, rules, None, None, clock),
            entrants=[
                api.EntrantRequest(name=text(entrant), player_name=text(player or ""))
                for entrant, player in entrants.items()
            ],
            planned_games=games,
            validate_only=validate_only,
        )
        return (await self.call(lambda s: s.competitions.OpenCompetition, request)).competition

    async def create_competition_game(
        self,
        competition: api.Competition,
        number: int,
        entrants: Sequence[int],
        *,
        duplicate_set: range,
        seed: int | bytes | None = None,
        species: SpeciesLike = None,
        forfeited_seats: Iterable[int] = (),
    ) -> Game:
        """Create game `number`, which is in `duplicate_set`, with these entrants seated."""
        deal = game_settings(len(entrants), competition.settings.rules, species, seed, None)
        request = api.CreateCompetitionGameRequest(
            competition_id=competition.id,
            number=number,
            set_start=duplicate_set.start,
            set_size=len(duplicate_set),
            entrants=entrants,
            forfeited_seats=forfeited_seats,
            seed=deal.seed,
            species=deal.species,
            request_id=request_id(),
        )
        return (await self.call(lambda s: s.competitions.CreateCompetitionGame, request)).game

    async def publish_games(
        self,
        competition: api.Competition,
        game_ids: Iterable[str],
        figures: Iterable[api.EntrantFigures],
        *,
        published_games: int,
        finished: bool = False,
    ) -> api.Competition:
        """Publish whole sets, and each entrant's figures for all `published_games`, best first."""
        request = api.PublishGamesRequest(
            competition_id=competition.id,
            game_ids=map(text, game_ids),
            figures=figures,
            published_games=published_games,
            finished=finished,
        )
        return (await self.call(lambda s: s.competitions.PublishGames, request)).competition

    async def delete_competition(self, name: str) -> None:
        """As its organiser, delete a competition. Its games are then private."""
        request = api.DeleteCompetitionRequest(name=text(name))
        await self.call(lambda s: s.competitions.DeleteCompetition, request)
