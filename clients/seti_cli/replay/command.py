"""`seti replay`: print, verify or draw the record of a game."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from click.exceptions import Exit

from seti_cli.replay.decision import Moment, find_seat, moment_document, print_moment
from seti_cli.replay.sources import RecordServer, expand_folders, load_record
from seti_cli.replay.transcript import game_document, print_game
from seti_cli.shared import options
from seti_cli.shared.command_line import FROM_ZERO, INTEGER, PATH, Command, argument, flag
from seti_engine import SetiError
from seti_records import Record, RecordError, replay_page, verify_record, write_record
from seti_records.files import check_record_path
from seti_records.whole_files import write_whole
from seti_text.language import _
from seti_text.prose import printable

_PAGE_START = re.compile(rb"<!doctype html>.*<title>SETI replay", re.DOTALL)
_ONE = "One decision"


@click.command(cls=Command)
@argument(
    "sources",
    "FILE|CODE...",
    "A record, or a finished game's code. --verify takes several, or a folder.",
)
@flag("--verify", "Check the seed's hash, and replay every action.")
@flag("--html FILE", "Write a page to step through in a browser.", type=PATH)
@flag("--save FILE", "Write the record: NAME.seti, or NAME.json.", type=PATH)
@flag("--seat SEAT", "Show only what this seat knew: 0 to 3, A to D, or a name.")
@flag("--at N", "Show the view and the legal actions at decision N.", _ONE, type=INTEGER)
@flag("--ask BOT", "Ask a bot, or an entrant by its name, what it does there.", _ONE)
@flag("--option KEY=VALUE", "An argument for that bot's class. Repeatable.", _ONE, multiple=True)
@flag(
    "--bot-seed N", "Its seed. Default: the seat's in a tournament, else 0.", _ONE, type=FROM_ZERO
)
@options.connection()
@options.name("You. Only a game's creator gets a seed that they chose. Default: your login name.")
@options.as_json()
@options.language
def replay(
    sources: Sequence[str],
    verify: bool,
    html: Path | None,
    save: Path | None,
    seat: str | None,
    at: int | None,
    ask: str | None,
    option: Sequence[str],
    bot_seed: int | None,
    name: str | None,
    server: str,
    tls: bool,
    ca: Path | None,
    as_json: bool,
) -> None:
    """Print a finished game with its decisions numbered, or else verify, draw or inspect it."""
    if ask is not None and at is None:
        raise click.UsageError("--ask needs --at N, the number of a decision")
    if ask is None and (option or bot_seed is not None):
        raise click.UsageError("--option and --bot-seed are for the bot of --ask")
    remote = RecordServer(server, name, tls, ca)
    found = list(expand_folders(sources))
    only_verify = verify and all(each is None for each in (html, save, seat, at))
    if only_verify and (as_json or len(found) > 1):
        raise Exit(_verify_all(found, remote, as_json))
    if len(found) > 1:
        raise click.UsageError(f"{len(found)} records are named. Only --verify takes several")
    if save:
        check_record_path(save)
        if html and os.path.realpath(html) == os.path.realpath(save):
            raise click.UsageError("--html and --save name the same file. Give each its own")
    if html:
        _check_page_path(html)

    record = load_record(found[0], remote)
    reader = None if seat is None else find_seat(record, seat)
    moment = None if at is None else Moment.of(record, at, reader)
    notes = sys.stderr if as_json else sys.stdout
    if verify:
        print(printable(_verified(found[0], record)), file=notes)
    if html:
        write_whole(html, replay_page(record).encode())
        print(printable(_("Wrote {file}. Open it in a browser.", file=html)), file=notes)
    if save:
        write_record(record, save)
        print(printable(_("Wrote {file}.", file=save)), file=notes)

    asked = None
    if moment and ask is not None:
        # Tournaments are slow to import, and nothing else here needs them.
        from seti_cli.replay.asking import ask_bot

        asked = ask_bot(moment, found[0], ask, option, bot_seed)
    if as_json:
        document = moment_document(moment, asked) if moment else game_document(record, reader)
        options.print_json({"verified": True, **document} if verify else document)
    elif moment:
        print_moment(moment, asked)
    elif reader is not None or not (verify or html or save):
        print_game(record, reader)


def _verified(source: str, record: Record) -> str:
    try:
        verify_record(record)
    except RecordError as error:
        raise RecordError(f"{source}: {error}") from None
    scores = ", ".join(str(result.score) for result in record.results)
    return _(
        "{source}: verified. The seed fits its hash, and {count} decisions replay to {scores}.",
        source=source,
        count=len(record.decisions),
        scores=scores,
    )


def _verify_all(sources: Sequence[str], server: RecordServer, as_json: bool) -> int:
    """Report on each record, whatever the others are like, and return the exit status."""
    rows: list[dict[str, Any]] = []
    for source in sources:
        try:
            verified, report = True, _verified(source, load_record(source, server))
        except SetiError as error:
            verified, report = False, str(error)
        rows.append({"source": source, "verified": verified, "report": report})
        print(printable(report), file=sys.stdout if verified and not as_json else sys.stderr)
    failures = sum(not row["verified"] for row in rows)
    if as_json:
        options.print_json({"verified": not failures, "records": rows})
    else:
        print(
            _(
                "{verified} of {count} records verified.",
                verified=len(rows) - failures,
                count=len(rows),
            )
        )
    return 1 if failures else 0


def _check_page_path(page: Path) -> None:
    """A page replaces only another page of a replay."""
    if page.is_file() and page.stat().st_size:
        with page.open("rb") as file:
            if not _PAGE_START.match(file.read(4096)):
                raise SetiError(f"{page} exists, and is not a replay page. Name another file.")
