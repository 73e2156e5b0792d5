"""`seti seasons`: the seasons of a server's ratings."""

import asyncio
from pathlib import Path

import click

from seti.v1.rating_service_pb2 import Season
from seti_cli.listings import tables
from seti_cli.shared import options
from seti_cli.shared.command_line import Command
from seti_cli.shared.messages import document, local_time
from seti_client import Client


@click.command(cls=Command)
@tables.limit()
@options.connection()
@options.as_json()
def seasons(limit: int, server: str, tls: bool, ca: Path | None, as_json: bool) -> None:
    """List a server's seasons, newest first. `seti leaderboard --season N` shows one's ratings."""

    async def fetch() -> tuple[list[Season], bool]:
        async with Client(server, tls=tls, ca=ca) as client:
            return await tables.first(client.seasons(), limit)

    found, more = asyncio.run(fetch())
    if as_json:
        options.print_json([document(season) for season in found])
    else:
        tables.print_table((">Season", "Started", "Ended"), map(_row, found), more=more)


def _row(season: Season) -> list[str]:
    return [
        str(season.number),
        local_time(season.start_time) if season.HasField("start_time") else "-",
        local_time(season.end_time) if season.HasField("end_time") else "-",
    ]
