"""The operator's commands for competitions."""

from seti_cli.admin.subcommand import CommandResult, subcommand
from seti_cli.shared.command_line import argument
from seti_client import Admin
from seti_text.prose import printable


@subcommand
@argument("name", "NAME", "The competition's name.")
async def delete_competition(admin: Admin, name: str) -> CommandResult:
    """Delete anyone's competition. Its name is then free, and its games private."""
    await admin.delete_competition(name)
    return CommandResult({"deleted": name}, f"{printable(name)} is deleted.")
