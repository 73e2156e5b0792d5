"""`seti admin`: the operator's commands."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from seti.v1.admin_service_pb2 import InspectGameResponse
from seti.v1.game_pb2 import AbortReason, GameOrigin, GameStatus, SeatStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.state_pb2 import PromptKind
from seti_cli import options
from seti_client import Admin, AuthenticationError, Client
from seti_engine import SetiError, rules_name
from seti_records.names import printable

app = typer.Typer(
    help="Manage a server's players and games. The operator's token is read from "
    "SETI_ADMIN_TOKEN or --token-file, so that it stays out of the list of processes.",
    no_args_is_help=True,
)

Player = Annotated[str, typer.Argument(metavar="NAME", help="The player's name.")]
GameId = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
TokenFile = Annotated[
    Path | None,
    typer.Option("--token-file", metavar="FILE", help="Read the operator's token from this file."),
]
Result = TypeVar("Result")

# An operator is waiting at the keyboard, and wants to hear of an outage.
_PATIENCE = 5.0


@app.command()
def create_player(
    name: Player,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Create a player, even when registration is closed, and print their token."""
    _show_token(*_ask(server, tls, ca, token_file, lambda a: a.create_player(name)), as_json)


@app.command()
def reissue_token(
    name: Player,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Print a new token for a player. The old one stops working."""
    _show_token(*_ask(server, tls, ca, token_file, lambda a: a.reissue_token(name)), as_json)


@app.command()
def ban(
    name: Player,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Refuse all of a player's calls, and end their streams."""
    player = _ask(server, tls, ca, token_file, lambda admin: admin.ban(name))
    _show(player, f"{printable(player.name)} is banned.", as_json)


@app.command()
def unban(
    name: Player,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Lift a ban."""
    player = _ask(server, tls, ca, token_file, lambda admin: admin.unban(name))
    _show(player, f"{printable(player.name)} is no longer banned.", as_json)


@app.command()
def inspect(
    game: GameId,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Show a game's seats, clocks and open decision. No secret of the game is shown."""
    report = _ask(server, tls, ca, token_file, lambda admin: admin.inspect_game(game))
    _show(report, _describe(report), as_json)


@app.command()
def abort(
    game: GameId,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    token_file: TokenFile = None,
    as_json: options.Json = False,
) -> None:
    """Stop a game, which then has no result and is not rated."""
    aborted = _ask(server, tls, ca, token_file, lambda admin: admin.abort_game(game))
    _show(aborted, f"Game {printable(aborted.id)} is aborted.", as_json)


def _ask(
    server: str,
    tls: bool,
    ca: Path | None,
    token_file: Path | None,
    question: Callable[[Admin], Awaitable[Result]],
) -> Result:
    source = str(token_file or "SETI_ADMIN_TOKEN")
    token = token_file.read_text("utf-8-sig", "replace") if token_file else os.environ.get(source)
    if not token or not token.strip():
        raise SetiError("the operator's token is needed, in SETI_ADMIN_TOKEN or a --token-file.")

    async def ask(token: str) -> Result:
        async with Client(server, token, tls=tls, ca=ca, patience=_PATIENCE) as client:
            return await question(Admin(client))

    try:
        return asyncio.run(ask(token.strip()))
    except AuthenticationError:
        raise SetiError(f"the token in {source} is not this server's admin token.") from None


def _show_token(player: Account, token: str, as_json: bool) -> None:
    if as_json:
        options.print_json({"player": _document(player), "token": token})
        return
    typer.echo(f"{printable(player.name)} plays by setting SETI_TOKEN to this token:", err=True)
    print(token)


def _show(message: Message, text: str, as_json: bool) -> None:
    if as_json:
        options.print_json(_document(message))
    else:
        print(text)


def _document(message: Message) -> object:
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def _describe(report: InspectGameResponse) -> str:
    game, table = report.game, report.view.table
    status = options.enum_words(GameStatus, game.status)
    if game.abort_reason:
        status += f" ({options.enum_words(AbortReason, game.abort_reason)})"
    facts = [
        status,
        f"from the {options.enum_words(GameOrigin, game.origin)}",
        "rated" if game.rated else "unrated",
        f"{rules_name(game.settings.rules)} rules",
    ]
    lines = [f"Game {game.id}: {', '.join(facts)}"]
    for number, seat in enumerate(game.seats):
        facts = [
            "built-in bot" if seat.built_in_bot else options.enum_words(SeatStatus, seat.status)
        ]
        if table.players:
            facts.append(f"{table.players[number].score} points")
        if report.clocks_ms:
            facts.append(f"{report.clocks_ms[number] / 1000:.1f} s left")
        if game.results:
            facts.append(f"rank {game.results[number].rank}")
        lines.append(f"  seat {number}  {seat.name or '-'}: {', '.join(facts)}")
    if report.HasField("seat_to_act"):
        decision = options.enum_words(PromptKind, table.prompt.kind)
        lines.append(f"Round {table.round}: seat {report.seat_to_act} decides ({decision}).")
    if report.deadline_in_ms:
        lines.append(f"The server steps in after {report.deadline_in_ms / 1000:.1f} s.")
    lines.append(
        f"Version {game.version}, {report.snapshot_bytes} bytes in partition {report.partition}."
    )
    return "\n".join(map(printable, lines))
