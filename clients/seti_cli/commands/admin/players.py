"""The operator's commands for players."""

import typer

from seti.v1.player_service_pb2 import Account
from seti_cli.commands.admin.subcommand import PlayerName, Reply, subcommand
from seti_cli.messages import document
from seti_client import Admin
from seti_text.prose import printable

app = typer.Typer()


@subcommand(app)
async def create_player(admin: Admin, name: PlayerName) -> Reply:
    """Create a player, even when registration is closed, and print their token."""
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


def _with_token(player: Account, token: str) -> Reply:
    aside = f"{printable(player.name)} plays by setting SETI_TOKEN to this token:"
    return Reply({"player": document(player), "token": token}, token, aside)
