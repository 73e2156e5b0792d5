"""The plan of a competition's game. The server fills the seats, so nobody plays as another."""

from seti.v1.competition_service_pb2 import CreateCompetitionGameRequest, Standing
from seti.v1.errors_pb2 import ERROR_REASON_PLAYER_NOT_FOUND
from seti.v1.game_pb2 import GAME_ORIGIN_INVITATION, CompetitionPlace, GameSettings
from seti.v1.player_service_pb2 import Account
from seti_server.competitions.stored import WholeCompetition
from seti_server.errors import RefusalError, invalid, quoted
from seti_server.games.plans import GamePlan
from seti_server.players.players import Players

# Every order of four entrants.
_LARGEST_SET = 24


async def game_plan(
    whole: WholeCompetition,
    request: CreateCompetitionGameRequest,
    organiser: Account,
    token: str,
    players: Players,
) -> GamePlan:
    competition, entrants = whole.competition, whole.entrants()
    _check(whole, request)
    seated = [entrants[entrant] for entrant in request.entrants]

    async def occupant(seat: int, entrant: Standing) -> Account:
        if not entrant.player_id:
            return (await players.seat_player(organiser, token, seat))[0]
        if player := await players.get(entrant.player_id):
            return player
        raise RefusalError(
            ERROR_REASON_PLAYER_NOT_FOUND, f"The player of {quoted(entrant.name)} is gone."
        )

    settings = GameSettings(seed=request.seed, species=request.species)
    settings.MergeFrom(competition.settings)
    return GamePlan(
        settings=settings,
        seats=[await occupant(seat, entrant) for seat, entrant in enumerate(seated)],
        origin=GAME_ORIGIN_INVITATION,
        creator=organiser,
        rules_revision=competition.rules_revision,
        competition=CompetitionPlace(
            id=competition.id,
            name=competition.name,
            number=request.number,
            set_start=request.set_start,
            set_size=request.set_size,
            entrants=request.entrants,
        ),
        names=[entrant.name for entrant in seated],
        forfeited=request.forfeited_seats,
    )


def _check(whole: WholeCompetition, request: CreateCompetitionGameRequest) -> None:
    competition, start = whole.competition, request.set_start
    seats, end = competition.settings.players, start + request.set_size
    if not 1 <= request.set_size <= _LARGEST_SET:
        raise invalid(f"A set has 1 to {_LARGEST_SET} games, not {request.set_size}.")
    if not 1 <= start <= request.number < end <= competition.planned_games + 1:
        raise invalid(
            f"Game {request.number} must be in its set, games {start} to {end - 1}, and that "
            f"among the {competition.planned_games} games that are planned."
        )
    if len(request.entrants) != seats or max(request.entrants) >= competition.entrants:
        raise invalid(f"Give {seats} entrants, by their numbers 0 to {competition.entrants - 1}.")
    if max(request.forfeited_seats, default=0) >= seats:
        raise invalid(f"The seats that can be forfeited are 0 to {seats - 1}.")
