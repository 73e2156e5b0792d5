"""The operator's commands for players."""

from collections.abc import Sequence
from pathlib import Path

import click

from seti.v1.admin_service_pb2 import ListedPlayer
from seti.v1.player_service_pb2 import Account
from seti_cli.admin.class_list import read_class_list
from seti_cli.admin.subcommand import CommandResult, player_name, subcommand
from seti_cli.listings import tables
from seti_cli.shared.command_line import PATH, argument, flag
from seti_cli.shared.messages import document, local_time
from seti_client import Admin
from seti_text.prose import printable

_CLASS = "A whole class"
_COLUMNS = ("Registered", "Player", ">Rating", ">Games", "Banned")


@subcommand
@tables.limit()
async def players(admin: Admin, limit: int) -> CommandResult:
    """List the players, newest first, with their ratings in this season."""
    found = [listed async for listed in admin.players()]
    found.sort(key=lambda listed: listed.player.create_time.ToNanoseconds(), reverse=True)
    shown = found[:limit]
    table = tables.table_text(_COLUMNS, map(_row, shown), more=len(found) > limit)
    return CommandResult([document(listed) for listed in shown], table, f"Players: {len(found)}.")


@subcommand
@argument("name", "[NAME]", "The player's name, unless you give --list.")
@flag("--list FILE", "One name a line, or a spreadsheet's CSV.", _CLASS, to="class_list", type=PATH)
@flag("--out FILE", "The CSV that keeps the tokens. Default: LIST-tokens.csv.", _CLASS, type=PATH)
@flag("--column COLUMN", "The names' heading or number. Repeat it to join.", _CLASS, multiple=True)
@flag("--encoding NAME", "The list's encoding. Default: utf-8.", _CLASS)
@flag("--skip-taken", "Leave out names that others have taken.", _CLASS)
@flag("--dry-run", "Check the list, and create nobody.", _CLASS)
async def create_player(
    admin: Admin,
    name: str | None,
    class_list: Path | None,
    out: Path | None,
    column: Sequence[str],
    encoding: str | None,
    skip_taken: bool,
    dry_run: bool,
) -> CommandResult:
    """Create a player or a class, even when registration is closed, and give their tokens."""
    if class_list and name is None:
        # It imports the server, for its rules on names, and no other command needs that.
        from seti_cli.admin.enrolment import enrol

        students = read_class_list(class_list, column, encoding or "utf-8")
        out = out or class_list.with_name(f"{class_list.stem}-tokens.csv")
        return await enrol(admin, students, out, skip_taken=skip_taken, dry_run=dry_run)
    if name is None or any((class_list, out, column, encoding, skip_taken, dry_run)):
        raise click.UsageError("give either a NAME alone, or --list FILE with its flags")
    return _with_token(*await admin.create_player(name))


@subcommand
@player_name()
async def reissue_token(admin: Admin, name: str) -> CommandResult:
    """Print a new token for a player. The old one stops working."""
    return _with_token(*await admin.reissue_token(name))


@subcommand
@player_name()
async def ban(admin: Admin, name: str) -> CommandResult:
    """Refuse all of a player's calls, and end their streams."""
    player = await admin.ban(name)
    return CommandResult(document(player), f"{printable(player.name)} is banned.")


@subcommand
@player_name()
async def unban(admin: Admin, name: str) -> CommandResult:
    """Lift a ban."""
    player = await admin.unban(name)
    return CommandResult(document(player), f"{printable(player.name)} is no longer banned.")


@subcommand
@player_name()
async def erase(admin: Admin, name: str) -> CommandResult:
    """Delete a player for good, and their name from every game, record and history."""
    games = await admin.erase(name)
    return CommandResult({"games": games}, f"The name is erased. Games that had it: {games}.")


def _with_token(player: Account, token: str) -> CommandResult:
    aside = f"{printable(player.name)} plays by setting SETI_TOKEN to this token:"
    return CommandResult({"player": document(player), "token": token}, token, aside)


def _row(listed: ListedPlayer) -> list[str]:
    return [
        local_time(listed.player.create_time),
        listed.player.name,
        f"{listed.rating.value:z.1f}" if listed.rated_games else "-",
        str(listed.rated_games),
        "yes" if listed.player.banned else "",
    ]
