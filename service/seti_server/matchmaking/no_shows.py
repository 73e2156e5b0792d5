"""Who is to blame for a match that never began, and what it costs them."""

import math

from seti.v1 import game_pb2
from seti.v1.errors_pb2 import ERROR_REASON_QUEUE_COOLDOWN
from seti.v1.game_pb2 import Game
from seti_server.errors import RefusalError
from seti_server.matchmaking.store import NO_SHOW_MEMORY_MS, NoShows

# Anyone can lose a connection once.
_FORGIVEN = 1
_MOST_DOUBLINGS = 6


def never_began(game: Game) -> bool:
    return game.status == game_pb2.GAME_STATUS_ABORTED and not game.HasField("start_time")


def absentees(game: Game) -> set[str]:
    """The players who declined, or let the wait for them run out."""
    absent = {game_pb2.SEAT_STATUS_DECLINED}
    if game.abort_reason == game_pb2.ABORT_REASON_NOT_STARTED:
        absent.add(game_pb2.SEAT_STATUS_INVITED)
    return {seat.player_id for seat in game.seats if seat.status in absent}


def attendees(game: Game) -> set[str]:
    """The players who showed up, and stayed for the start."""
    away = (game_pb2.SEAT_STATUS_INVITED, game_pb2.SEAT_STATUS_DECLINED)
    return {seat.player_id for seat in game.seats if seat.player_id and seat.status not in away}


def cooldown_left(no_shows: NoShows, now: int, first_cooldown: int) -> int:
    """The milliseconds until the player may queue again."""
    if no_shows.in_a_row <= _FORGIVEN:
        return 0
    doublings = min(no_shows.in_a_row - _FORGIVEN - 1, _MOST_DOUBLINGS)
    cooldown = min(first_cooldown << doublings, NO_SHOW_MEMORY_MS)
    # Another replica's reading of the clock can be a little ahead of this one's.
    return max(cooldown - max(now - no_shows.latest, 0), 0)


def check_cooldown(no_shows: NoShows, now: int, first_cooldown: int) -> None:
    if left := cooldown_left(no_shows, now, first_cooldown):
        raise RefusalError(
            ERROR_REASON_QUEUE_COOLDOWN,
            f"You missed or declined your last {no_shows.in_a_row} matches, and others waited. "
            f"Queue again in {math.ceil(left / 1000)} s, and join your match promptly.",
            retry_after=left / 1000,
        )
