"""The operator's commands for players."""

from pathlib import Path
from typing import Annotated

import typer

from seti.v1.admin_service_pb2 import ListedPlayer
from seti.v1.player_service_pb2 import Account
from seti_cli import listing
from seti_cli.commands.admin.class_list import read_class_list
from seti_cli.commands.admin.subcommand import PlayerName, Reply, subcommand
from seti_cli.messages import document, local_time
from seti_cli.options import flag
from seti_client import Admin
from seti_text.prose import printable

app = typer.Typer()

_CLASS = "A whole class"
_NAME = typer.Argument(metavar="NAME", help="The player's name, unless you give --list.")
_LIST = flag("--list", "FILE", "One name a line, or a spreadsheet's CSV.", _CLASS)
_OUT = flag("--out", "FILE", "The CSV that keeps the tokens. Default: LIST-tokens.csv.", _CLASS)
_COLUMN = flag("--column", "COLUMN", "The names' heading or number. Repeat it to join.", _CLASS)
_ENCODING = flag("--encoding", "NAME", "The list's encoding. Default: utf-8.", _CLASS)
_SKIP = flag("--skip-taken", None, "Leave out names that others have taken.", _CLASS)
_DRY_RUN = flag("--dry-run", None, "Check the list, and create nobody.", _CLASS)
_COLUMNS = ("Registered", "Player", ">Rating", ">Games", "Banned")


@subcommand(app)
async def players(admin: Admin, limit: listing.Limit = listing.DEFAULT_LIMIT) -> Reply:
    """List the players, newest first, with their ratings in this season."""
    found = [listed async for listed in admin.players()]
    found.sort(key=lambda listed: listed.player.create_time.ToNanoseconds(), reverse=True)
    shown = found[:limit]
    table = listing.table_text(_COLUMNS, map(_row, shown), more=len(found) > limit)
    return Reply([document(listed) for listed in shown], table, f"Players: {len(found)}.")


@subcommand(app)
async def create_player(
    admin: Admin,
    name: Annotated[str | None, _NAME] = None,
    class_list: Annotated[Path | None, _LIST] = None,
    out: Annotated[Path | None, _OUT] = None,
    column: Annotated[list[str] | None, _COLUMN] = None,
    encoding: Annotated[str | None, _ENCODING] = None,
    skip_taken: Annotated[bool, _SKIP] = False,
    dry_run: Annotated[bool, _DRY_RUN] = False,
) -> Reply:
    """Create a player or a class, even when registration is closed, and give their tokens."""
    if class_list and name is None:
        # It imports the server, for its rules on names, and no other command needs that.
        from seti_cli.commands.admin.enrolment import enrol

        students = read_class_list(class_list, column or (), encoding or "utf-8")
        out = out or class_list.with_name(f"{class_list.stem}-tokens.csv")
        return await enrol(admin, students, out, skip_taken=skip_taken, dry_run=dry_run)
    if name is None or any((class_list, out, column, encoding, skip_taken, dry_run)):
        raise typer.BadParameter("give either a NAME alone, or --list FILE with its flags")
    return _with_token(*await admin.create_player(name))


@subcommand(app)
async def reissue_token(admin: Admin, name: PlayerName) -> Reply:
    """Print a new token for a player. The old one stops working."""
    return _with_token(*await admin.reissue_token(name))


@subcommand(app)
async def ban(admin: Admin, name: PlayerName) -> Reply:
    """Refuse all of a player's calls, and end their streams."""
    player = await admin.ban(name)
    return Reply(document(player), f"{printable(player.name)} is banned.")


@subcommand(app)
async def unban(admin: Admin, name: PlayerName) -> Reply:
    """Lift a ban."""
    player = await admin.unban(name)
    return Reply(document(player), f"{printable(player.name)} is no longer banned.")


@subcommand(app)
async def erase(admin: Admin, name: PlayerName) -> Reply:
    """Delete a player for good, and their name from every game, record and history."""
    games = await admin.erase(name)
    return Reply({"games": games}, f"The name is erased. Games that had it: {games}.")


def _with_token(player: Account, token: str) -> Reply:
    aside = f"{printable(player.name)} plays by setting SETI_TOKEN to this token:"
    return Reply({"player": document(player), "token": token}, token, aside)


def _row(listed: ListedPlayer) -> list[str]:
    return [
        local_time(listed.player.create_time),
        listed.player.name,
        f"{listed.rating.value:z.1f}" if listed.rated_games else "-",
        str(listed.rated_games),
        "yes" if listed.player.banned else "",
    ]
