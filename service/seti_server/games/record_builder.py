"""Building a finished game's record from its log. Run as a command, it serves that function."""

import zlib

from seti.v1.storage_pb2 import StoredGame
from seti_records import build_record, packing
from seti_records.endings import endings_in
from seti_records.first_revision import unpinned
from seti_server.errors import RefusalError
from seti_server.games.snapshots import read_log
from seti_server.remote_function import serve


def packed_record(snapshot: bytes, entries: list[bytes]) -> bytes | None:
    """None if the log is damaged."""
    stored = StoredGame.FromString(snapshot)
    game = stored.game
    try:
        log = read_log(game.id, entries, game.version)
    except RefusalError:
        return None
    record = build_record(
        names=[seat.name for seat in game.seats],
        seed=stored.seed,
        decisions=[made for entry in log for made in entry.decisions],
        rules=game.settings.rules,
        species=list(stored.species) or None,
        salt=stored.salt,
        seed_chosen=game.seed_chosen,
        game_id=game.id,
        endings=endings_in(game),
        start_time=game.start_time,
        end_time=game.end_time,
        final=stored.state,
    )
    return zlib.compress(packing.packed(unpinned(record)).SerializeToString(), 1)


if __name__ == "__main__":
    serve(packed_record)
