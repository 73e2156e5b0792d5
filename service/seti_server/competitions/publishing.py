"""The rules of publishing: whose games, which of them together, and what they add."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from seti.v1.competition_service_pb2 import (
    Competition,
    CompetitionGame,
    CompetitionSeat,
    EntrantFigures,
    Standing,
)
from seti.v1.errors_pb2 import ERROR_REASON_GAME_NOT_FINISHED
from seti.v1.game_pb2 import GAME_STATUS_FINISHED, Game
from seti.v1.record_pb2 import SEAT_ENDING_FINISHED
from seti_server.competitions.stored import WholeCompetition, conflict
from seti_server.errors import RefusalError, denied, invalid, quoted


def check_whole_sets(competition: Competition, games: Iterable[Game]) -> None:
    sets: dict[range, list[int]] = defaultdict(list)
    numbers: set[int] = set()
    for game in games:
        place = game.competition
        if place.id != competition.id:
            raise denied(f"Game {game.id} was not created for {quoted(competition.name)}.")
        if game.status != GAME_STATUS_FINISHED:
            raise RefusalError(ERROR_REASON_GAME_NOT_FINISHED, f"Game {game.id} has no result.")
        if place.number in numbers:
            raise invalid(f"Game number {place.number} is given twice. Give one game for it.")
        numbers.add(place.number)
        sets[range(place.set_start, place.set_start + place.set_size)].append(place.number)
    for whole_set, given in sets.items():
        if missing := set(whole_set) - set(given):
            raise conflict(
                f"The set of games {whole_set[0]} to {whole_set[-1]} lacks game {min(missing)}. "
                "A duplicate set is published whole, once all its games have ended."
            )


def published(game: Game) -> CompetitionGame:
    """As it is stored: without the names, which the standings hold."""
    place = game.competition
    return CompetitionGame(
        game_id=game.id,
        number=place.number,
        set_start=place.set_start,
        end_time=game.end_time,
        seats=[
            CompetitionSeat(entrant=entrant, score=r.score, rank=r.rank, ending=r.ending)
            for entrant, r in zip(place.entrants, game.results, strict=True)
        ],
    )


def count(whole: WholeCompetition, games: Iterable[CompetitionGame]) -> None:
    entrants = whole.entrants()
    for game in games:
        whole.competition.published_games += 1
        for entrant in {seat.entrant for seat in game.seats}:
            entrants[entrant].games += 1
        winners = [s for s in game.seats if s.rank == 1 and s.ending == SEAT_ENDING_FINISHED]
        for seat in winners:
            entrants[seat.entrant].wins += 1 / len(winners)
        for seat in game.seats:
            entrants[seat.entrant].forfeits += seat.ending != SEAT_ENDING_FINISHED


def rank(whole: WholeCompetition, figures: Sequence[EntrantFigures]) -> None:
    """Give the entrants these figures, and put them in that order."""
    entrants = whole.entrants()
    if sorted(own.entrant for own in figures) != [*range(len(entrants))]:
        raise conflict(f"Give the figures of each of the entrants 0 to {len(entrants) - 1}, once.")
    for own in figures:
        own.DiscardUnknownFields()
        _check_finite(own, entrants[own.entrant])
        entrants[own.entrant].figures.CopyFrom(own)
    places = {own.entrant: place for place, own in enumerate(figures)}
    whole.rest.standings.sort(key=lambda line: places[line.entrant])


def _check_finite(figures: EntrantFigures, entrant: Standing) -> None:
    for estimate in (figures.rating, figures.win_rate, figures.mean_rank, figures.mean_score):
        if not all(map(math.isfinite, (estimate.value, estimate.low, estimate.high))):
            raise invalid(f"A figure of {quoted(entrant.name)} is not finite. Leave it unset.")
