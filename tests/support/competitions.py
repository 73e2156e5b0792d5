"""A competition that is run by hand, on the bare stubs."""

import pytest

from seti.v1 import competition_service_pb2 as api
from tests.support.server_clients import Caller

KEY = "the organiser's own key"
# For rules that are worked out above the stores.
in_memory_only = pytest.mark.parametrize("store_url", [None])


def opening(name="Spring cup", entrants=("Deep", "Wide"), **fields):
    """An entrant is a local bot's name, or a name and a player."""
    entered = [
        {"name": each} if isinstance(each, str) else {"name": each[0], "player_name": each[1]}
        for each in entrants
    ]
    usual = {"key": KEY, "settings": {"players": 2}, "planned_games": 4}
    return api.OpenCompetitionRequest(name=name, entrants=entered, **usual | fields)


class Cup:
    """Its duplicate sets are games 1 and 2, 3 and 4, and so on."""

    def __init__(self, organiser, competition):
        self.organiser, self.competition, self.name = organiser, competition, competition.name

    @classmethod
    async def open(cls, organiser, *arguments, **fields):
        reply = await organiser.OpenCompetition(opening(*arguments, **fields))
        return cls(organiser, reply.competition)

    async def create(self, number, **fields):
        usual = {
            "competition_id": self.competition.id,
            "number": number,
            "set_start": number - (number - 1) % 2,
            "set_size": 2,
            "entrants": [0, 1] if number % 2 else [1, 0],
            "seed": b"deal",
        }
        return (await self.organiser.CreateCompetitionGame(**usual | fields)).game

    async def finished(self, *numbers, **fields):
        """The ids of games that both seats have forfeited, which is the quickest way to end one."""
        return [(await self.create(n, forfeited_seats=[0, 1], **fields)).id for n in numbers]

    async def publish(self, game_ids, published_games, **fields):
        usual = {
            "competition_id": self.competition.id,
            "figures": [{"entrant": entrant} for entrant in range(self.competition.entrants)],
        }
        reply = await self.organiser.PublishGames(
            game_ids=game_ids, published_games=published_games, **usual | fields
        )
        return reply.competition

    async def seat_player(self, seat):
        reply = await self.organiser.GetSeatPlayer(seat=seat)
        return Caller(self.organiser.address, reply.token, reply.player)
