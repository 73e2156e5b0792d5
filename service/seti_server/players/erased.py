"""What is left of a player whose name has been erased."""

import secrets
from collections.abc import Iterable
from functools import cache

from seti.v1.game_pb2 import Game
from seti_server.players.names import earlier_name_key, name_key

ERASED_NAME = "(erased)"
_ERASED_ID = "erased"


class ErasedName:
    """It covers everyone who has had the name, since games outlast their players."""

    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = frozenset(keys)
        # Histories have the same few names again and again.
        self.covers_name = cache(lambda name: name_key(name) in self.keys)
        # A player's id begins with a hash of their name, so it has to go too.
        self.new_id = f"{_ERASED_ID}-{secrets.token_hex(8)}"

    @classmethod
    def of(cls, names: Iterable[str]) -> "ErasedName":
        return cls(key(name) for name in names for key in (name_key, earlier_name_key))

    def covers(self, player_id: str) -> bool:
        return name_key_in(player_id) in self.keys


def name_key_in(player_id: str) -> str:
    """Empty for nobody, and for an erased player."""
    return "" if player_id.startswith(_ERASED_ID) else player_id.partition("-")[0]


def erase_from(game: Game, erased: ErasedName) -> bool:
    """Whether the game had the name."""
    seats = [seat for seat in game.seats if erased.covers(seat.player_id)]
    for seat in seats:
        seat.player_id, seat.name = erased.new_id, ERASED_NAME
    if created := erased.covers(game.creator_id):
        game.creator_id, game.creator_name = erased.new_id, ERASED_NAME
    return created or bool(seats)
