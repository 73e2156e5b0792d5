"""The keys of lists of ended games. They sort by the time of the end, and then by the id."""

import re

from seti.v1.game_pb2 import Game
from seti_server.rpc.paging import foreign_token


def ended_key(game: Game) -> str:
    return key_of_parts(game.end_time.ToMicroseconds(), game.id)


def key_of_parts(microseconds: int, game_id: str) -> str:
    return f"{microseconds:017}:{game_id}"


def parts_of_key(key: str) -> tuple[int, str]:
    """The key may come from a page token."""
    if found := re.fullmatch(r"([0-9]{17}):(\w+)", key):
        return int(found[1]), found[2]
    raise foreign_token()
