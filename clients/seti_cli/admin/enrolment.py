"""Creating the players of a class list, and keeping their tokens in a file."""

from collections.abc import Sequence
from pathlib import Path

from seti_cli.admin.class_list import Student, read_text, rows_of
from seti_cli.admin.subcommand import CommandResult
from seti_client import Admin, NameTakenError, NotFoundError
from seti_engine import SetiError
from seti_records.whole_files import write_whole
from seti_server.errors import RefusalError
from seti_server.players.names import checked_name, name_key
from seti_text.prose import printable
from seti_text.spreadsheet import csv_bytes, inert

_HEADINGS = ["name", "token"]
_MOST_SHOWN = 20


class TokenSheet:
    """The file of tokens. A name without one was being created when a run broke off."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.exists() and not path.is_file():
            raise SetiError(f"{path} is not a file, so it can't keep tokens. Give another --out.")
        text = read_text(path) if path.exists() else ""
        try:
            headings, *rows = [row.cells for row in rows_of(text, ",")] or [_HEADINGS]
        except SetiError as error:
            raise SetiError(f"{path}: {error}") from None
        self._rows = {_key(name): [name, "".join(token)] for name, *token in rows}
        if headings != _HEADINGS or len(self._rows) < len(rows) or any(len(r) > 2 for r in rows):
            raise SetiError(f"{path} is not a file of tokens as seti wrote it. Give another --out.")

    def token(self, name: str) -> str | None:
        row = self._rows.get(_key(name))
        return row[1] if row else None

    def save(self, name: str, token: str) -> None:
        self._rows[_key(name)] = [name, token]
        write_whole(self.path, csv_bytes(_HEADINGS, self._rows.values()), mode=0o600)


async def enrol(
    admin: Admin, students: Sequence[Student], out: Path, *, skip_taken: bool, dry_run: bool
) -> CommandResult:
    names, sheet = _checked_names(students), TokenSheet(out)
    states = {name: await _state(admin, sheet, name) for name in names}
    taken = [f'"{name}"' for name, state in states.items() if state == "taken"]
    if taken and not skip_taken:
        raise SetiError(
            f"nobody was created, since these names are taken, and are not in {sheet.path}:"
            f" {_some(taken, ', ')}. Change them, name the earlier file of tokens as --out, or"
            " add --skip-taken."
        )
    new = [name for name, state in states.items() if state == "new"]
    for name in [] if dry_run else new:
        states[name] = await _create(admin, sheet, name)
    players = [{"name": n, "state": s, "token": sheet.token(n) or None} for n, s in states.items()]
    text = "\n".join(f"{state:<9}{printable(name)}" for name, state in states.items())
    ending = "Nobody was created."
    if new and not dry_run:
        ending = f"The tokens are in {printable(str(sheet.path))}. Each goes into SETI_TOKEN."
    return CommandResult({"file": str(sheet.path), "players": players}, f"{text}\n{ending}")


def _checked_names(students: Sequence[Student]) -> list[str]:
    """By the server's own rules, so that it refuses none half-way."""
    names, faults = [], []
    lines: dict[str, int] = {}
    for line, name in students:
        if not any(map(str.isalnum, name)):
            faults.append(f"Line {line}: it has no name. Fill one in, or remove the line.")
            continue
        try:
            names.append(checked_name(name))
        except RefusalError as refusal:
            faults.append(f"Line {line}: {refusal}")
            continue
        if (first := lines.setdefault(_key(name), line)) != line:
            faults.append(f'Line {line}: "{name}" is in line {first} too. Tell the two apart.')
    if faults:
        raise SetiError(f"nobody was created, since the list needs mending. {_some(faults, ' ')}")
    return names


async def _state(admin: Admin, sheet: TokenSheet, name: str) -> str:
    token = sheet.token(name)
    try:
        await admin.games_of(name)
    except NotFoundError:
        if token:
            raise SetiError(
                f'{sheet.path} has a token for "{name}", whom this server doesn\'t know. If the'
                " file is another server's, give another --out. Otherwise remove that line."
            ) from None
        return "new"
    return "taken" if token is None else "kept" if token else "new"


async def _create(admin: Admin, sheet: TokenSheet, name: str) -> str:
    # The name is written first, so that the next run knows the player for one of ours.
    sheet.save(name, "")
    try:
        (_, token), state = await admin.create_player(name), "created"
    except NameTakenError:
        (_, token), state = await admin.reissue_token(name), "reissued"
    sheet.save(name, token)
    return state


def _key(name: str) -> str:
    return name_key(inert(name))


def _some(items: Sequence[str], separator: str) -> str:
    more = [f"({len(items) - _MOST_SHOWN} more)"] if len(items) > _MOST_SHOWN else []
    return separator.join([*items[:_MOST_SHOWN], *more])
