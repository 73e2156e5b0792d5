"""`seti admin`: the operator's commands."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from seti.v1.admin_service_pb2 import InspectGameResponse
from seti.v1.game_pb2 import AbortReason, Game, GameOrigin, GameStatus, SeatStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.state_pb2 import PromptKind
from seti_cli import options
from seti_cli.messages import document, enum_words, rules_of
from seti_client import Admin, AuthenticationError, Client
from seti_engine import SetiError
from seti_text.prose import printable

app = typer.Typer(
    help="Manage a server's players and games. The operator's token is read from "
    "SETI_ADMIN_TOKEN or --token-file, so that it stays out of the list of processes.",
)

_PLAYER = typer.Argument(metavar="NAME", help="The player's name.")
_GAME = typer.Argument(metavar="CODE", help="The game's code.")
TokenFile = Annotated[
    Path | None,
    typer.Option("--token-file", metavar="FILE", help="Read the operator's token from this file."),
]

# An operator is waiting at the keyboard, and wants to hear of an outage.
_PATIENCE = 5.0
_LONGEST_TOKEN = 4096


class _Reply(NamedTuple):
    document: object
    text: str
    aside: str = ""
    """For stderr, so that a script can capture `text` alone."""


_Request = Callable[[Admin, str], Awaitable[_Reply]]


def _command(argument: Any) -> Callable[[_Request], None]:
    """Make a request a subcommand, which takes this one argument and the flags that all share."""

    def add(request: _Request) -> None:
        @app.command(request.__name__.replace("_", "-"), help=request.__doc__)
        def run(
            subject: str = argument,
            server: options.Server = options.DEFAULT_SERVER,
            tls: options.Tls = False,
            ca: options.Ca = None,
            token_file: TokenFile = None,
            as_json: options.Json = False,
        ) -> None:
            client = Client(server, _token(token_file), tls=tls, ca=ca, patience=_PATIENCE)

            async def ask() -> _Reply:
                async with client:
                    return await request(Admin(client), subject)

            try:
                _print(asyncio.run(ask()), as_json)
            except AuthenticationError:
                source = token_file or "SETI_ADMIN_TOKEN"
                refusal = f"the token in {source} is not this server's admin token."
                raise SetiError(refusal) from None

    return add


@_command(_PLAYER)
async def create_player(admin: Admin, name: str) -> _Reply:
    """Create a player, even when registration is closed, and print their token."""
    return _with_token(*await admin.create_player(name))


@_command(_PLAYER)
async def reissue_token(admin: Admin, name: str) -> _Reply:
    """Print a new token for a player. The old one stops working."""
    return _with_token(*await admin.reissue_token(name))


@_command(_PLAYER)
async def ban(admin: Admin, name: str) -> _Reply:
    """Refuse all of a player's calls, and end their streams."""
    player = await admin.ban(name)
    return _Reply(document(player), f"{printable(player.name)} is banned.")


@_command(_PLAYER)
async def unban(admin: Admin, name: str) -> _Reply:
    """Lift a ban."""
    player = await admin.unban(name)
    return _Reply(document(player), f"{printable(player.name)} is no longer banned.")


@_command(_PLAYER)
async def games(admin: Admin, name: str) -> _Reply:
    """List a player's unfinished games, and then the ended ones that are still kept."""
    found = await admin.games_of(name)
    lines = "\n".join(map(_summary, found))
    return _Reply([document(game) for game in found], lines or f"{printable(name)} has no games.")


@_command(_PLAYER)
async def end_games(admin: Admin, name: str) -> _Reply:
    """Abort the games that a player created, and take them out of all others."""
    ended = await admin.end_games_of(name)
    return _Reply({"ended": ended}, f"Games ended: {ended}.")


@_command(_PLAYER)
async def purge_games(admin: Admin, name: str) -> _Reply:
    """End a player's games, and delete for good those that are kept for nobody else."""
    done = await admin.purge_games_of(name)
    return _Reply(
        document(done),
        f"Games ended: {done.ended}. Deleted: {done.deleted}. "
        f"Kept for other players: {done.kept_for_others}.",
    )


@_command(_GAME)
async def inspect(admin: Admin, game_id: str) -> _Reply:
    """Show a game's seats, clocks and open decision. No secret of the game is shown."""
    report = await admin.inspect_game(game_id)
    return _Reply(document(report), _describe(report))


@_command(_GAME)
async def abort(admin: Admin, game_id: str) -> _Reply:
    """Stop a game, which then has no result and is not rated."""
    game = await admin.abort_game(game_id)
    return _Reply(document(game), f"Game {printable(game.id)} is aborted.")


def _token(file: Path | None) -> str:
    token = os.environ.get("SETI_ADMIN_TOKEN", "")
    if file:
        with file.open(encoding="utf-8-sig", errors="replace") as opened:
            token = opened.read(_LONGEST_TOKEN + 1)
        if len(token) > _LONGEST_TOKEN:
            raise SetiError(f"{file} is too long to be a token. Give a file with nothing else.")
    if not token.strip():
        raise SetiError("the operator's token is needed, in SETI_ADMIN_TOKEN or a --token-file.")
    return token.strip()


def _with_token(player: Account, token: str) -> _Reply:
    aside = f"{printable(player.name)} plays by setting SETI_TOKEN to this token:"
    return _Reply({"player": document(player), "token": token}, token, aside)


def _print(reply: _Reply, as_json: bool) -> None:
    if as_json:
        options.print_json(reply.document)
        return
    if reply.aside:
        typer.echo(reply.aside, err=True)
    print(reply.text)


def _summary(game: Game) -> str:
    created = f"{game.create_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
    names = ", ".join(printable(seat.name) or "-" for seat in game.seats)
    return f"{printable(game.id)}  {enum_words(GameStatus, game.status):<8}  {created}  {names}"


def _describe(report: InspectGameResponse) -> str:
    game, table = report.game, report.view.table
    status = enum_words(GameStatus, game.status)
    if game.abort_reason:
        status += f" ({enum_words(AbortReason, game.abort_reason)})"
    facts = [
        status,
        f"from the {enum_words(GameOrigin, game.origin)}",
        "rated" if game.rated else "unrated",
        f"{rules_of(game)} rules",
    ]
    lines = [f"Game {game.id}: {', '.join(facts)}"]
    for number, seat in enumerate(game.seats):
        facts = ["built-in bot" if seat.built_in_bot else enum_words(SeatStatus, seat.status)]
        if table.players:
            facts.append(f"score {table.players[number].score}")
        if report.clocks_ms:
            facts.append(f"{report.clocks_ms[number] / 1000:.1f} s left")
        if game.results:
            facts.append(f"rank {game.results[number].rank}")
        lines.append(f"  seat {number}  {seat.name or '-'}: {', '.join(facts)}")
    if report.HasField("seat_to_act"):
        decision = enum_words(PromptKind, table.prompt.kind)
        lines.append(f"Round {table.round}: seat {report.seat_to_act} decides ({decision}).")
    if report.deadline_in_ms:
        lines.append(f"The server steps in after {report.deadline_in_ms / 1000:.1f} s.")
    lines.append(
        f"Version {game.version}, {report.snapshot_bytes} bytes in partition {report.partition}."
    )
    return "\n".join(map(printable, lines))
