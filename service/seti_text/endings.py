"""Why a seat is out."""

from seti.v1 import game_pb2, record_pb2
from seti_text.language import N_, NP_, _, pgettext

_ENDINGS: dict[int, str] = {
    record_pb2.SEAT_ENDING_RESIGNED: NP_("seat is out", "resigned"),
    record_pb2.SEAT_ENDING_TIMED_OUT: NP_("seat is out", "timed out"),
    record_pb2.SEAT_ENDING_FORFEITED: NP_("seat is out", "forfeited"),
}
_TO_THE_SEAT: dict[int, str] = {
    game_pb2.SEAT_STATUS_RESIGNED: N_(
        "You have resigned from game {game}. An autopilot passes for your seat."
    ),
    game_pb2.SEAT_STATUS_TIMED_OUT: N_(
        "You ran out of time in game {game}. An autopilot passes for your seat."
    ),
    game_pb2.SEAT_STATUS_FORFEITED: N_(
        "The organiser has put you out of game {game}. An autopilot passes for your seat."
    ),
}


def ending_text(ending: int) -> str:
    """A word or two for a `SeatEnding`, or nothing if the seat played to the end."""
    if ending == record_pb2.SEAT_ENDING_FINISHED:
        return ""
    return pgettext("seat is out", _ENDINGS.get(ending) or NP_("seat is out", "out"))


def out_text(status: int, game_id: str) -> str:
    """What a seat with that `SeatStatus` is told when it tries to act."""
    return _(_TO_THE_SEAT[status], game=game_id)
