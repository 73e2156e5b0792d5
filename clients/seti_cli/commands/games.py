"""`seti games`: a server's lobby, its finished games, or one's own."""

import asyncio
from typing import Annotated

import typer

from seti.v1 import game_pb2
from seti.v1.game_pb2 import Game, GameSeat
from seti.v1.lobby_service_pb2 import INBOX_STATE_INVITED
from seti_cli import finished, listing, options
from seti_cli.accounts import come_back
from seti_cli.messages import clock_of, document, enum_words, local_time, rules_of
from seti_client import Client

app = typer.Typer()

_Name = Annotated[str | None, options.name_flag("You, for --mine. Default: your login name.")]


@app.command()
def games(
    waiting: Annotated[
        bool, typer.Option("--open", help="Only those that wait for players.")
    ] = False,
    running: Annotated[bool, typer.Option("--running", help="Only those being played.")] = False,
    mine: Annotated[
        bool, typer.Option("--mine", help="Your own invitations and games instead.")
    ] = False,
    ended: Annotated[
        bool, typer.Option("--finished", help="Those in the archive instead, newest first.")
    ] = False,
    player: finished.Player = None,
    competition: finished.Competition = None,
    since: finished.Since = None,
    until: finished.Until = None,
    limit: listing.Limit = listing.DEFAULT_LIMIT,
    name: _Name = None,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    as_json: options.Json = False,
) -> None:
    """List a server's public games: those that wait for players, then those being played."""
    ended = ended or any((player, competition, since, until))
    if ended and (waiting or running or mine):
        raise typer.BadParameter("finished games can't be listed with --open, --running or --mine")
    status = game_pb2.GAME_STATUS_UNSPECIFIED
    if waiting != running:
        status = game_pb2.GAME_STATUS_WAITING if waiting else game_pb2.GAME_STATUS_RUNNING
    invited_to: set[str] = set()

    async def fetch() -> tuple[list[Game], bool]:
        async with Client(server, tls=tls, ca=ca) as client:
            if ended:
                chosen = finished.chosen_games(client, player, competition, since, until)
                return await listing.first(chosen, limit)
            if not mine:
                return await listing.first(client.list_games(status), limit)
            await come_back(client, server, options.player_name(name))
            entries = await client.my_games()
            invited_to.update(e.game.id for e in entries if e.state == INBOX_STATE_INVITED)
            own = [e.game for e in reversed(entries) if not status or e.game.status == status]
            return own[:limit], len(own) > limit

    found, more = asyncio.run(fetch())
    if as_json:
        options.print_json([document(game) for game in found])
    elif ended and found:
        columns = ("Code", "Ended", "Rules", "Clock", "Scores, best first")
        listing.print_table(columns, map(_finished_row, found), more=more)
    elif ended:
        print("The archive has no such public games.")
    elif found:
        rows = (_row(game, invited=game.id in invited_to) for game in found)
        listing.print_table(("Code", "Status", "Rules", "Clock", "Seats"), rows, more=more)
    else:
        print("There are no such games now. `seti play --server HOST:PORT` can create one.")


def _row(game: Game, *, invited: bool) -> list[str]:
    status = "running" if game.status == game_pb2.GAME_STATUS_RUNNING else "waiting"
    if invited:
        status = f"invited by {game.creator_name}" if game.creator_name else "matched"
    notes = ["rated"] * game.rated + ["chosen seed"] * game.seed_chosen
    return [
        game.id,
        ", ".join([status, *notes]),
        rules_of(game),
        clock_of(game.settings.time_control),
        ", ".join(map(_occupant, game.seats)),
    ]


def _finished_row(game: Game) -> list[str]:
    results = sorted(game.results, key=lambda result: result.rank)
    return [
        game.id,
        local_time(game.end_time),
        rules_of(game),
        clock_of(game.settings.time_control),
        ", ".join(f"{_occupant(game.seats[result.seat])} {result.score}" for result in results),
    ]


def _occupant(seat: GameSeat) -> str:
    if seat.status == game_pb2.SEAT_STATUS_OPEN:
        return "(open)"
    if seat.built_in_bot:
        return f"{seat.name} (bot)"
    if seat.status == game_pb2.SEAT_STATUS_JOINED:
        return seat.name
    return f"{seat.name} ({enum_words(game_pb2.SeatStatus, seat.status)})"
