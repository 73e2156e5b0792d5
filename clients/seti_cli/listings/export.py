"""`seti export`: download a server's finished games as records."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from seti.v1.errors_pb2 import ERROR_REASON_GAME_CORRUPT, ERROR_REASON_GAME_NOT_FOUND
from seti.v1.game_pb2 import Game
from seti_cli.listings import finished
from seti_cli.shared import options
from seti_cli.shared.command_line import PATH, Command, flag
from seti_client import Client, ClientError, ServerFaultError
from seti_engine import SetiError
from seti_records import RECORD_SUFFIX, write_record
from seti_text.prose import printable

_AT_ONCE = 4
_GAME_ID = re.compile(r"[0-9a-z]{10}")


@click.command(cls=Command)
@flag("--out DIR", "The folder for the records.", type=PATH, default="records")
@finished.flags()
@options.connection()
@options.as_json()
def export(
    out: Path, server: str, tls: bool, ca: Path | None, as_json: bool, **choice: Any
) -> None:
    """Download a server's finished public games, each as a record named after its code.

    Records that are in the folder already are left alone. So run it again to resume, or to add
    the games that have finished since.
    """
    if out.exists() and not out.is_dir():
        raise SetiError(f"{out} is a file. Give --out a folder.")
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    async def run() -> Counter[str]:
        async with Client(server, tls=tls, ca=ca) as client:
            games = finished.chosen_games(client, **choice)
            return await _Export(client, out, progress).run(games)

    with progress:
        counts = asyncio.run(run())
    downloaded, skipped = counts["downloaded"], counts["skipped"]
    click.echo(printable(f"Downloaded: {downloaded}. Already in {out}: {skipped}."), err=as_json)
    if as_json:
        options.print_json({name: counts[name] for name in ("downloaded", "skipped", "failed")})
    if counts["failed"]:
        raise SetiError(f"{counts['failed']} of the games could not be downloaded.")


class _Export:
    def __init__(self, client: Client, folder: Path, progress: Progress) -> None:
        self._client = client
        self._folder = folder
        self._progress = progress
        self._task = progress.add_task("Listing", total=None)
        self._counts = Counter[str]()

    async def run(self, games: AsyncIterator[Game]) -> Counter[str]:
        # The whole list comes first, since the bar needs its length.
        wanted = []
        async for game in games:
            self._progress.advance(self._task)
            if self._file(game.id).exists():
                self._counts["skipped"] += 1
            else:
                wanted.append(game.id)
        self._folder.mkdir(parents=True, exist_ok=True)
        done = self._counts["skipped"]
        self._progress.reset(
            self._task, description="Downloading", total=done + len(wanted), completed=done
        )
        remaining = iter(wanted)
        async with asyncio.TaskGroup() as group:
            for _ in range(_AT_ONCE):
                group.create_task(self._download(remaining))
        return self._counts

    async def _download(self, game_ids: Iterator[str]) -> None:
        for game_id in game_ids:
            try:
                record = await self._client.get_record(game_id)
            except ClientError as error:
                if error.reason not in (ERROR_REASON_GAME_NOT_FOUND, ERROR_REASON_GAME_CORRUPT):
                    raise
                self._counts["failed"] += 1
                self._progress.console.out(printable(str(error)), highlight=False)
            else:
                await asyncio.to_thread(write_record, record, self._file(game_id))
                self._counts["downloaded"] += 1
            self._progress.advance(self._task)

    def _file(self, game_id: str) -> Path:
        if not _GAME_ID.fullmatch(game_id):
            raise ServerFaultError("the server lists a game whose code can't be a file's name.")
        return self._folder / f"{game_id}{RECORD_SUFFIX}"
