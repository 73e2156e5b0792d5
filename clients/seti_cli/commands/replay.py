"""`seti replay`: print, verify or draw the record of a game."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from seti_cli import options
from seti_cli.options import flag
from seti_cli.replay.decision import Moment, find_seat, moment_document, print_moment
from seti_cli.replay.sources import Server, expand_folders, load_record
from seti_cli.replay.transcript import game_document, print_game
from seti_engine import SetiError
from seti_records import Record, RecordError, replay_page, verify_record, write_record
from seti_records.files import check_record_path, write_whole
from seti_text.prose import printable

app = typer.Typer()

_Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE|CODE",
        help="A record, or a finished game's code. --verify takes several, or a folder.",
    ),
]
_PAGE_START = re.compile(rb"<!doctype html>.*<title>SETI replay", re.DOTALL)
_ONE = "One decision"
_VERIFY = flag("--verify", None, "Check the seed's hash, and replay every action.")
_HTML = flag("--html", "FILE", "Write a page to step through in a browser.")
_SAVE = flag("--save", "FILE", "Write the record: NAME.seti, or NAME.json.")
_SEAT = flag("--seat", "SEAT", "Show only what this seat knew: 0 to 3, A to D, or a name.")
_AT = flag("--at", "N", "Show the view and the legal actions at decision N.", _ONE)
_ASK = flag("--ask", "BOT", "Ask a bot, or an entrant by its name, what it does there.", _ONE)
_OPTION = flag("--option", "KEY=VALUE", "An argument for that bot's class. Repeatable.", _ONE)
_BOT_SEED = flag(
    "--bot-seed", "N", "Its seed. Default: the seat's in a tournament, else 0.", _ONE, min=0
)
_NAME = options.name_flag(
    "The game's creator, whose copy alone has a chosen seed. Default: your login name."
)


@app.command()
def replay(
    sources: _Sources,
    verify: Annotated[bool, _VERIFY] = False,
    html: Annotated[Path | None, _HTML] = None,
    save: Annotated[Path | None, _SAVE] = None,
    seat: Annotated[str | None, _SEAT] = None,
    at: Annotated[int | None, _AT] = None,
    ask: Annotated[str | None, _ASK] = None,
    option: Annotated[list[str] | None, _OPTION] = None,
    bot_seed: Annotated[int | None, _BOT_SEED] = None,
    server: options.Server = options.DEFAULT_SERVER,
    name: Annotated[str | None, _NAME] = None,
    tls: options.Tls = False,
    ca: options.Ca = None,
    as_json: options.Json = False,
) -> None:
    """Print a finished game with its decisions numbered, or else verify, draw or inspect it."""
    if ask is not None and at is None:
        raise typer.BadParameter("--ask needs --at N, the number of a decision")
    if ask is None and (option or bot_seed is not None):
        raise typer.BadParameter("--option and --bot-seed are for the bot of --ask")
    remote = Server(server, name, tls, ca)
    found = list(expand_folders(sources))
    only_verify = verify and all(each is None for each in (html, save, seat, at))
    if only_verify and (as_json or len(found) > 1):
        raise typer.Exit(_verify_all(found, remote, as_json))
    if len(found) > 1:
        raise typer.BadParameter(f"{len(found)} records are named. Only --verify takes several")
    if save:
        check_record_path(save)
        if html and os.path.realpath(html) == os.path.realpath(save):
            raise typer.BadParameter("--html and --save name the same file. Give each its own")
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
        print(printable(f"Wrote {html}. Open it in a browser."), file=notes)
    if save:
        write_record(record, save)
        print(printable(f"Wrote {save}."), file=notes)

    asked = None
    if moment and ask is not None:
        # Tournaments are slow to import, and nothing else here needs them.
        from seti_cli.replay.asking import ask_bot

        asked = ask_bot(moment, found[0], ask, option or (), bot_seed)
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
    return (
        f"{source}: verified. The seed fits its hash, and {len(record.decisions)} decisions "
        f"replay to {scores}."
    )


def _verify_all(sources: Sequence[str], server: Server, as_json: bool) -> int:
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
        print(f"{len(rows) - failures} of {len(rows)} records verified.")
    return 1 if failures else 0


def _check_page_path(page: Path) -> None:
    """A page replaces only another page of a replay."""
    if page.is_file() and page.stat().st_size:
        with page.open("rb") as file:
            if not _PAGE_START.match(file.read(4096)):
                raise SetiError(f"{page} exists, and is not a replay page. Name another file.")
