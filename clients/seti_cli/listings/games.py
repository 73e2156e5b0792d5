"""`seti games`: a server's lobby, its finished games, or one's own."""

import asyncio
from pathlib import Path
from typing import Any

import click

from seti.v1 import game_pb2
from seti.v1.game_pb2 import Game, GameSeat
from seti.v1.lobby_service_pb2 import INBOX_STATE_INVITED
from seti_cli.listings import finished, tables
from seti_cli.shared import options
from seti_cli.shared.accounts import come_back
from seti_cli.shared.command_line import Command, flag
from seti_cli.shared.messages import clock_of, document, enum_words, local_time, rules_of
from seti_client import Client


@click.command(cls=Command)
@flag("--open", "Only those that wait for players.", to="waiting")
@flag("--running", "Only those being played.")
@flag("--mine", "Your own invitations and games instead.")
@flag("--finished", "Those in the archive instead, newest first.", to="ended")
@finished.flags()
@tables.limit()
@options.connection()
@options.name("You, for --mine. Default: your login name.")
@options.as_json()
def games(
    waiting: bool,
    running: bool,
    mine: bool,
    ended: bool,
    limit: int,
    name: str | None,
    server: str,
    tls: bool,
    ca: Path | None,
    as_json: bool,
    **choice: Any,
) -> None:
    """List a server's public games: those that wait for players, then those being played."""
    ended = ended or any(choice.values())
    if ended and (waiting or running or mine):
        raise click.UsageError("finished games can't be listed with --open, --running or --mine")
    status = game_pb2.GAME_STATUS_UNSPECIFIED
    if waiting != running:
        status = game_pb2.GAME_STATUS_WAITING if waiting else game_pb2.GAME_STATUS_RUNNING
    invited_to: set[str] = set()

    async def fetch() -> tuple[list[Game], bool]:
        async with Client(server, tls=tls, ca=ca) as client:
            if ended:
                chosen = finished.chosen_games(client, **choice)
                return await tables.first(chosen, limit)
            if not mine:
                return await tables.first(client.list_games(status), limit)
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
        tables.print_table(columns, map(_finished_row, found), more=more)
    elif ended:
        print("The archive has no such public games.")
    elif found:
        rows = (_row(game, invited=game.id in invited_to) for game in found)
        tables.print_table(("Code", "Status", "Rules", "Clock", "Seats"), rows, more=more)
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
