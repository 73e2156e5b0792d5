"""From what the user typed to a record: a file, a folder of them, or a game on a server."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from seti_bots.spelling import unreadable
from seti_cli.shared import options
from seti_records import Record, RecordError, read_record
from seti_records.files import RECORD_SUFFIX
from seti_records.soundness import sound

_GAME_ID = re.compile(r"(?:[0-9A-Za-z]-?){10}")


@dataclass(frozen=True)
class RecordServer:
    """Where games that are named by their id are fetched, and as whom."""

    address: str
    name: str | None
    tls: bool
    ca: Path | None


def expand_folders(sources: Iterable[str]) -> Iterator[str]:
    """Replace a folder by its records, or by those of its games/ as a tournament leaves them."""
    for source in sources:
        if not source or not os.path.isdir(source):  # noqa: PTH112 (Path raises for a long name)
            yield source
            continue
        pattern = f"*{RECORD_SUFFIX}"
        found = [*Path(source).glob(pattern)] or [*Path(source).glob(f"games/{pattern}")]
        if not found:
            raise RecordError(f"{source} is a folder with no {pattern} records in it.")
        yield from map(str, sorted(found))


def load_record(source: str, server: RecordServer) -> Record:
    if os.path.lexists(source) or not _GAME_ID.fullmatch(source.strip()):
        return _read(source)
    return sound(_fetch(source.strip(), server))


def _read(source: str) -> Record:
    try:
        return read_record(source)
    except RecordError as error:
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
        why = unreadable(Path(source), error.__cause__)
        raise RecordError(f"can't read {source}: {why}") from None


def _fetch(game_id: str, server: RecordServer) -> Record:
    # gRPC is slow to import, and a file needs none of it.
    from seti_cli.shared.accounts import known_tokens
    from seti_client import AuthenticationError, NotFoundError, SyncClient, UnavailableError

    def fetch_as(token: str | None) -> Record:
        with SyncClient(server.address, token, tls=server.tls, ca=server.ca) as client:
            return client.get_record(game_id)

    try:
        record = fetch_as(None)
    except (NotFoundError, UnavailableError) as error:
        raise RecordError(f'there is no file "{game_id}", and as a game id: {error}') from None
    # A chosen seed is in its creator's copy alone. Looking for that copy registers nobody.
    for token in (
        [] if record.seed else known_tokens(server.address, options.player_name(server.name))
    ):
        with suppress(AuthenticationError):
            return fetch_as(token)
    return record
