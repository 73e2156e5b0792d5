"""Which competition a tournament is published as. Its results folder remembers that."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from seti_arena.errors import TournamentError
from seti_records.whole_files import write_whole
from seti_text.prose import folded

FORMAT_VERSION = 1
FILE = "competition.json"
TO_STOP = f"To go on without publishing, delete {FILE} from the results folder."
_LARGEST_FILE = 4096


@dataclass(frozen=True)
class Publication:
    name: str
    key: str
    """A secret that tells the server that this is the tournament that made the competition."""
    format_version: int = FORMAT_VERSION

    def save(self, folder: Path) -> None:
        write_whole(folder / FILE, _JSON.dump_json(self, indent=2) + b"\n")


_JSON = TypeAdapter(Publication)


def settle_publication(
    name: str | None, resumed: Path | None, *, on_a_server: bool
) -> Publication | None:
    """The one that the `resumed` folder has, or else a new one if `name` is given."""
    stored = _read(resumed / FILE) if resumed else None
    if stored and name is not None and folded(name) != folded(stored.name):
        raise TournamentError(f'{resumed} is published as "{stored.name}". Leave --publish out.')
    if stored and not on_a_server:
        raise TournamentError(
            f'{resumed} is published as "{stored.name}". To resume or extend it, use'
            f" `seti tournament` with the same --server. {TO_STOP}"
        )
    if name is None or stored:
        return stored
    if not on_a_server:
        raise TournamentError("--publish needs --server, the server that is to list it.")
    return Publication(name, secrets.token_urlsafe(24))


def _read(file: Path) -> Publication | None:
    try:
        with file.open("rb") as opened:
            data = opened.read(_LARGEST_FILE)
        if (version := json.loads(data)["format_version"]) > FORMAT_VERSION:
            raise TournamentError(
                f"{file} is in format {version}, and this seti reads up to {FORMAT_VERSION}."
                " Upgrade seti to resume it."
            )
        return _JSON.validate_json(data)
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TournamentError(f"{file} is damaged. {TO_STOP}") from None
