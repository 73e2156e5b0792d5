"""A game as the archive takes and returns it, and what its lists can be asked."""

from dataclasses import dataclass

from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti.v1.storage_pb2 import StoredGame


@dataclass(frozen=True)
class ArchivedGame:
    # Without its state.
    stored: StoredGame
    # Empty if the game was not rated.
    ratings: StoredRatedGame


@dataclass(frozen=True)
class GameFilter:
    """A game must fit all that are set. Times are microseconds since 1970."""

    name_key: str = ""
    competition_id: str = ""
    since: int | None = None
    until: int | None = None
