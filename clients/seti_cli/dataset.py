"""`seti dataset`: turn records, or games between bots, into arrays to learn from."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.progress import track

from seti_bots import load_bot
from seti_bots.specs import split_bots
from seti_cli.replay.sources import expand_folders
from seti_cli.shared import options
from seti_cli.shared.command_line import FROM_ONE, INTEGER, PATH, argument, flag
from seti_engine import SetiError
from seti_records import RecordError, read_record
from seti_text.prose import printable

if TYPE_CHECKING:
    from seti_learn.datasets.files import Arrays

_RECORDS, _PLAY = "From records", "From games between bots"
_GAMES = 100
_ArraysOfGame = Callable[[int], "Arrays"]
"""Gives the arrays of the game with that number."""


@click.command(cls=options.CommandWithBots)
@argument("records", "[RECORD]...", "Record files, folders of them, or tournaments' folders.")
@flag("--out DIR", "A new folder for the data set.", type=PATH, required=True)
@flag("--name NAME", "Keep only this player's decisions. Repeat it for several.", _RECORDS,
      to="names", multiple=True)  # fmt: skip
@flag("--bots A,B,...", f"Each is {options.BOTS}. They fill the seats in turn.", _PLAY)
@flag("--players N", "Seats at a table, 2 to 4. Default: 4.", _PLAY, type=INTEGER)
@flag("--games N", f"How many to play. Default: {_GAMES}.", _PLAY, type=FROM_ONE)
@options.solo(_PLAY)
@options.seed(_PLAY)
@options.rules(_PLAY)
@options.species(_PLAY)
@options.as_json()
def dataset(
    records: Sequence[str], out: Path, names: Sequence[str], as_json: bool, **play: Any
) -> None:
    """Write the observation, mask, action and outcome of each decision as NumPy arrays.

    The games are those of the records, or new ones between --bots. A record that can't be used is
    named and left out, and the command then fails once the others are written.
    """
    _check_choice(records, names, play)
    if not all(map(find_spec, ("gymnasium", "numpy", "pettingzoo"))):
        raise SetiError('this needs the extra "learn". In the checkout: pip install ".[learn]"')
    from seti_learn.datasets.files import DatasetWriter

    count, source = _recorded(records, names) if records else _played(**play)
    writer, console, left_out = DatasetWriter(out), Console(stderr=True), 0
    quiet = not console.is_terminal
    try:
        for number in track(range(count), "Games", console=console, transient=True, disable=quiet):
            try:
                writer.add(source(number))
            except RecordError as error:
                left_out += 1
                console.out(printable(str(error)), highlight=False)
    finally:
        writer.flush()
    games, decisions = writer.manifest.games, writer.manifest.decisions
    if not games:
        who = f" by {' or '.join(names)}" if names else ""
        raise SetiError(f"no record that can be used has a decision{who}, so nothing was written.")
    click.echo(printable(f"Written to {out}. Games: {games}. Decisions: {decisions}."), err=as_json)
    if as_json:
        options.print_json({"games": games, "decisions": decisions, "left_out": left_out})
    if left_out:
        raise SetiError(f"{left_out} of the {count} records could not be used.")


def _check_choice(records: Sequence[str], names: Sequence[str], play: dict[str, Any]) -> None:
    given = [name for name, value in play.items() if value is not None]
    if records and given:
        raise click.UsageError(f"--{given[0]} is for new games, so it can't go with records")
    if not records and not split_bots(play["bots"] or ""):
        raise click.UsageError("name some records, or give --bots to play new games")
    if names and not records:
        raise click.UsageError("--name chooses among the players of records, not among --bots")


def _recorded(records: Sequence[str], names: Sequence[str]) -> tuple[int, _ArraysOfGame]:
    from seti_learn.datasets.games import recorded_game

    files = list(expand_folders(records))

    def read(number: int) -> "Arrays":
        record = read_record(files[number])
        try:
            return recorded_game(number, record, names)
        except RecordError as error:
            raise RecordError(f"{files[number]}: {error}") from None

    return len(files), read


def _played(
    bots: str,
    players: int | None,
    games: int | None,
    solo: int | None,
    seed: int | None,
    rules: str | None,
    species: str | None,
) -> tuple[int, _ArraysOfGame]:
    from seti_learn.datasets.games import played_game
    from seti_learn.episode import EpisodeSettings

    settings = EpisodeSettings(players, rules or "house", species, solo, "rank")
    makers = [load_bot(spec) for spec in split_bots(bots)]
    seed = secrets.randbits(64) if seed is None else seed
    return games or _GAMES, partial(played_game, seed=seed, settings=settings, bots=makers)
