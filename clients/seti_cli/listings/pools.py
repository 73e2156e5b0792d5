"""`seti pools`: the rules and clocks that a server rates."""

import asyncio
from pathlib import Path

import click

from seti.v1.matchmaking_service_pb2 import Pool
from seti_cli.listings import tables
from seti_cli.shared import options
from seti_cli.shared.command_line import Command
from seti_cli.shared.messages import clock_of, document
from seti_client import Client
from seti_engine import rules_name


@click.command(cls=Command)
@options.connection()
@options.as_json()
def pools(server: str, tls: bool, ca: Path | None, as_json: bool) -> None:
    """List the queue's rated pools, and how many players wait in each.

    `seti play` and `seti bot` queue for one with --pool NAME. Games under other rules and clocks
    are unrated.
    """

    async def fetch() -> list[Pool]:
        async with Client(server, tls=tls, ca=ca) as client:
            return await client.list_pools()

    found = asyncio.run(fetch())
    if as_json:
        options.print_json([document(pool) for pool in found])
    elif found:
        tables.print_table(("Pool", "Rules", "Clock", ">Waiting"), map(_row, found), more=False)
    else:
        print("This server rates no games.")


def _row(pool: Pool) -> list[str]:
    return [pool.name, rules_name(pool.rules), clock_of(pool.time_control), str(pool.waiting)]
