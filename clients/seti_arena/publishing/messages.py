"""Between a tournament's results and the messages of a competition."""

from collections.abc import Iterable

from seti.v1 import competition_service_pb2 as api
from seti.v1 import record_pb2
from seti.v1.game_pb2 import CompetitionPlace
from seti_arena.results import Failure, Fault, GameResult, SeatResult
from seti_arena.statistics.intervals import Estimate
from seti_arena.statistics.standings import Standing

# The figures that are published depend on whether a seat was out, but not on why.
_OUT = Failure(Fault.ABSENT, "it was out")


def result_of(
    place: api.CompetitionGame | CompetitionPlace,
    entrants: Iterable[int],
    results: Iterable[api.CompetitionSeat | record_pb2.SeatResult],
) -> GameResult:
    """As much of a game's result as the figures need."""
    seats = []
    for entrant, result in zip(entrants, results, strict=True):
        failure = None if result.ending == record_pb2.SEAT_ENDING_FINISHED else _OUT
        seats.append(SeatResult(entrant, result.score, {}, result.rank, failure))
    return GameResult(place.number, deal=place.set_start, decisions=0, seats=tuple(seats))


def figures_of(row: Standing) -> api.EntrantFigures:
    return api.EntrantFigures(
        entrant=row.entrant,
        rating=_estimate(row.rating),
        win_rate=_estimate(row.win_rate),
        mean_rank=_estimate(row.mean_rank),
        mean_score=_estimate(row.mean_score),
    )


def _estimate(estimate: Estimate | None) -> api.Estimate | None:
    if estimate is None:
        return None
    low, high = estimate.interval or (None, None)
    return api.Estimate(value=estimate.value, low=low, high=high)
