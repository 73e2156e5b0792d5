"""The operator's commands for competitions."""

from typing import Annotated

import typer

from seti_cli.commands.admin.subcommand import Reply, subcommand
from seti_client import Admin
from seti_text.prose import printable

app = typer.Typer()

_Name = Annotated[str, typer.Argument(metavar="NAME", help="The competition's name.")]


@subcommand(app)
async def delete_competition(admin: Admin, name: _Name) -> Reply:
    """Delete anyone's competition. Its name is then free, and its games private."""
    await admin.delete_competition(name)
    return Reply({"deleted": name}, f"{printable(name)} is deleted.")
