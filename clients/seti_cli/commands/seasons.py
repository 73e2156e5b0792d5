"""`seti seasons`: the seasons of a server's ratings."""

import asyncio

import typer

from seti.v1.rating_service_pb2 import Season
from seti_cli import listing, options
from seti_cli.messages import document, local_time
from seti_client import Client

app = typer.Typer()


@app.command()
def seasons(
    limit: listing.Limit = listing.DEFAULT_LIMIT,
    server: options.Server = options.DEFAULT_SERVER,
    tls: options.Tls = False,
    ca: options.Ca = None,
    as_json: options.Json = False,
) -> None:
    """List a server's seasons, newest first. `seti leaderboard --season N` shows one's ratings."""

    async def fetch() -> tuple[list[Season], bool]:
        async with Client(server, tls=tls, ca=ca) as client:
            return await listing.first(client.seasons(), limit)

    found, more = asyncio.run(fetch())
    if as_json:
        options.print_json([document(season) for season in found])
    else:
        listing.print_table((">Season", "Started", "Ended"), map(_row, found), more=more)


def _row(season: Season) -> list[str]:
    return [
        str(season.number),
        local_time(season.start_time) if season.HasField("start_time") else "-",
        local_time(season.end_time) if season.HasField("end_time") else "-",
    ]
