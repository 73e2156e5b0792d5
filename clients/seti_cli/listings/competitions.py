"""`seti competitions`: a server's competitions, or one's standings or games."""

import asyncio
from pathlib import Path

import click

from seti.v1.competition_service_pb2 import (
    Competition,
    CompetitionGame,
    CompetitionSeat,
    Estimate,
    Standing,
)
from seti.v1.record_pb2 import SEAT_ENDING_FINISHED, SeatEnding
from seti_cli.listings import tables
from seti_cli.shared import options
from seti_cli.shared.accounts import come_back
from seti_cli.shared.command_line import Command, argument, flag
from seti_cli.shared.messages import document, enum_words, local_time
from seti_client import Client
from seti_text.prose import printable

_COMPETITION = ("Name", "Title", "Organiser", ">Entrants", "Games", "Changed")
_STANDING = (
    ">#",
    "Entrant",
    "Played by",
    ">Games",
    ">Wins",
    ">Forfeits",
    ">Rank",
    ">Score",
    ">Rating",
)
_GAME = (">#", "Code", "Ended", "Scores, best first")


@click.command(cls=Command)
@argument("competition", "[NAME]", "Show this competition's standings.")
@flag("--games", "Show its games instead.")
@flag("--delete", "Delete it, as its organiser.")
@flag("--organiser PLAYER", "List only this player's competitions.")
@tables.limit()
@options.connection()
@options.name("You, for --delete. Default: your login name.")
@options.as_json()
def competitions(
    competition: str | None,
    games: bool,
    delete: bool,
    organiser: str | None,
    limit: int,
    name: str | None,
    server: str,
    tls: bool,
    ca: Path | None,
    as_json: bool,
) -> None:
    """List a server's competitions, newest first. `seti tournament --publish` makes one."""
    if games + delete + (organiser is not None) > 1:
        raise click.UsageError("give only one of --games, --delete and --organiser.")
    if (games or delete) if competition is None else organiser is not None:
        raise click.UsageError("--games and --delete need a NAME, and --organiser takes none.")

    async def run() -> None:
        async with Client(server, tls=tls, ca=ca) as client:
            if competition is None:
                await _show_all(client, organiser or "", limit, as_json)
            elif delete:
                await come_back(client, server, options.player_name(name))
                await _delete(client, competition, as_json)
            elif games:
                await _show_games(client, competition, limit, as_json)
            else:
                await _show_standings(client, competition, as_json)

    asyncio.run(run())


async def _show_all(client: Client, organiser: str, limit: int, as_json: bool) -> None:
    found, more = await tables.first(client.list_competitions(organiser), limit)
    if as_json:
        options.print_json([document(competition) for competition in found])
    elif found:
        tables.print_table(_COMPETITION, map(_competition_row, found), more=more)
    else:
        print("There are no competitions. `seti tournament --server … --publish NAME` makes one.")


async def _show_standings(client: Client, name: str, as_json: bool) -> None:
    reply = await client.get_competition(name)
    if as_json:
        return options.print_json(document(reply))
    competition = reply.competition
    about = f"{competition.title}, organised by {competition.organiser_name}."
    print(f"{printable(about)} Games: {_progress(competition)}.\n")
    rows = (_standing_row(place, line) for place, line in enumerate(reply.standings, 1))
    tables.print_table(_STANDING, rows, more=False)
    return print(
        "\nThe mean rank and score, and the rating with its 95% interval, are the organiser's."
    )


async def _show_games(client: Client, name: str, limit: int, as_json: bool) -> None:
    games, more = await tables.first(client.competition_games(name), limit)
    if as_json:
        options.print_json([document(game) for game in games])
    elif games:
        tables.print_table(_GAME, map(_game_row, games), more=more)
        print("`seti replay CODE` opens a game.")
    else:
        print("No games yet. They are published as each duplicate set ends.")


async def _delete(client: Client, name: str, as_json: bool) -> None:
    await client.delete_competition(name)
    if as_json:
        options.print_json({"deleted": name})
    else:
        print(f"{printable(name)} is deleted.")


def _progress(competition: Competition) -> str:
    if competition.finished:
        return f"{competition.published_games}, finished"
    return f"{competition.published_games} of {competition.planned_games}"


def _competition_row(competition: Competition) -> list[str]:
    return [
        competition.name,
        competition.title,
        competition.organiser_name,
        str(competition.entrants),
        _progress(competition),
        local_time(competition.update_time),
    ]


def _standing_row(place: int, line: Standing) -> list[str]:
    figures = line.figures
    return [
        str(place) if line.games else "-",
        line.name,
        f"player {line.player_name}" if line.player_id else "local bot",
        str(line.games),
        f"{round(line.wins, 1):g}",
        str(line.forfeits),
        f"{figures.mean_rank.value:.2f}" if figures.HasField("mean_rank") else "",
        f"{figures.mean_score.value:.1f}" if figures.HasField("mean_score") else "",
        _rating(figures.rating) if figures.HasField("rating") else "",
    ]


def _rating(rating: Estimate) -> str:
    interval = f" ±{(rating.high - rating.low) / 2:.0f}" if rating.HasField("low") else ""
    return f"{rating.value:+z.0f}{interval}"


def _game_row(game: CompetitionGame) -> list[str]:
    seats = sorted(game.seats, key=lambda seat: seat.rank)
    return [
        str(game.number),
        game.game_id,
        local_time(game.end_time),
        ", ".join(map(_score, seats)),
    ]


def _score(seat: CompetitionSeat) -> str:
    finished = seat.ending == SEAT_ENDING_FINISHED
    return f"{seat.name} {seat.score if finished else enum_words(SeatEnding, seat.ending)}"
