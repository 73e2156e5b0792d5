"""How a seat went out: a game says it as a `SeatStatus`, and a record as a `SeatEnding`."""

from seti.v1.game_pb2 import Game, SeatStatus
from seti.v1.record_pb2 import SeatEnding

ENDINGS = {
    SeatStatus.SEAT_STATUS_RESIGNED: SeatEnding.SEAT_ENDING_RESIGNED,
    SeatStatus.SEAT_STATUS_TIMED_OUT: SeatEnding.SEAT_ENDING_TIMED_OUT,
    SeatStatus.SEAT_STATUS_FORFEITED: SeatEnding.SEAT_ENDING_FORFEITED,
}
_STATUSES = {ending: status for status, ending in ENDINGS.items()}


def endings_in(game: Game) -> dict[int, SeatEnding.ValueType]:
    """By seat, for those that are out."""
    return {i: ENDINGS[seat.status] for i, seat in enumerate(game.seats) if seat.status in ENDINGS}


def final_status(ending: SeatEnding.ValueType) -> SeatStatus.ValueType:
    return _STATUSES.get(ending, SeatStatus.SEAT_STATUS_JOINED)
