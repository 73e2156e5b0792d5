"""`seti bot`: run one bot against a server."""

import asyncio
import logging
import re
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path

import click
from click.exceptions import Exit

from seti_bots import load_bot
from seti_bots.specs import without_options
from seti_cli.bot.session import BotSession
from seti_cli.bot.sources import GameSource, by_code, by_invitation, by_queue, say
from seti_cli.shared import options
from seti_cli.shared.command_line import FROM_ONE, FROM_ZERO, SECONDS, Command, argument, flag
from seti_client import Client
from seti_client.requests import QUEUE_CLOCK, queue_request

_INVITATIONS_AT_ONCE = 16
_LONGEST_NAME = 40
_QUEUE_FLAGS = ("players", "fill_after", "pool", "rules", "clock")

_SOURCE, _QUEUE = "Where its games come from (give one)", "In the queue"


@click.command(cls=Command)
@argument("spec", "BOT", f"{options.BOTS}.")
@flag("--matchmake", "Find opponents in the queue.", _SOURCE)
@flag(
    "--accept-from NAME",
    "Accept this player's invitations. Repeat it for several, or give '*' for anyone's.",
    _SOURCE,
    multiple=True,
)
@flag("--join CODE", "Play this one game.", _SOURCE)
@flag("--players N,...", "The table sizes to accept. Default: 2,3,4.", _QUEUE)
@flag(
    "--fill-after SECONDS",
    "Let built-in bots fill the table after this wait. Such games are unrated.",
    _QUEUE,
    type=SECONDS,
)
@options.pool(_QUEUE)
@options.rules(_QUEUE)
@options.clock(_QUEUE, f"Or none. Default: {QUEUE_CLOCK}.")
@flag("--games N", "Stop after this many games.", type=FROM_ONE)
@flag(
    "--concurrency N",
    f"Games at once. Default: 1 from the queue, and {_INVITATIONS_AT_ONCE} by invitation.",
    type=FROM_ONE,
)
@flag(
    "--patience SECONDS",
    "How long to keep trying if the server is down.",
    type=SECONDS,
    default=600,
)
@flag("--seed N", "The seed for the bot's own choices.", type=FROM_ZERO)
@options.connection()
@options.name(
    "The bot's player, registered on first use. Default: your login name and the bot's, as in"
    " ada-greedy."
)
@options.as_json()
def bot(
    spec: str,
    matchmake: bool,
    accept_from: Sequence[str],
    join: str | None,
    players: str | None,
    fill_after: float | None,
    pool: str | None,
    rules: str | None,
    clock: str | None,
    games: int | None,
    concurrency: int | None,
    patience: float,
    seed: int | None,
    server: str,
    tls: bool,
    ca: Path | None,
    name: str | None,
    as_json: bool,
) -> None:
    """Run one bot against a server, until Ctrl-C or --games. Run it again to resume its games."""
    if [matchmake, bool(accept_from), join is not None].count(True) != 1:
        raise click.UsageError("give one of --matchmake, --accept-from NAME and --join CODE")
    if not matchmake:
        _refuse_queue_flags(click.get_current_context())
    source: GameSource
    if matchmake:
        if pool is not None and (rules, clock) != (None, None):
            raise click.BadParameter("a pool has its own --rules and --clock", param_hint="--pool")
        sizes = _table_sizes("2,3,4" if players is None else players)
        clock = QUEUE_CLOCK if clock is None else clock
        request = queue_request(sizes, "house" if rules is None else rules, clock, fill_after)
        source = partial(by_queue, request=request, pool=pool)
    elif accept_from:
        source = partial(by_invitation, hosts=accept_from)
    else:
        source = partial(by_code, game_id=join or "")
    # What the bot prints is for its author, and must stay out of --json.
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        session = BotSession(
            Client(server, tls=tls, ca=ca, patience=patience),
            load_bot(spec),
            games=games,
            concurrency=concurrency or (_INVITATIONS_AT_ONCE if accept_from else 1),
            seed=seed,
        )
        status = _run(session, _default_name(spec) if name is None else name, source)
    if as_json:
        options.print_json(session.summary())
    raise Exit(status or int(session.failures > 0))


def _run(session: BotSession, name: str, source: GameSource) -> int:
    """Play until done or told to stop, and return the exit status of the latter."""
    status = 0

    def stop(cancel: Callable[[], object], number: int) -> None:
        nonlocal status
        status = 128 + number
        cancel()

    async def play() -> None:
        playing = asyncio.create_task(session.run(name, source))
        for number in (signal.SIGINT, signal.SIGTERM):
            # Only the main thread, and not on Windows; Ctrl-C then ends it less politely.
            with suppress(NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(number, stop, playing.cancel, number)
        with suppress(asyncio.CancelledError):
            await playing

    outages = logging.getLogger("seti_client")
    handler = logging.StreamHandler(sys.stderr)
    handler.addFilter(lambda _: session.player is not None)
    outages.addHandler(handler)
    outages.setLevel(logging.INFO)
    try:
        asyncio.run(play())
    finally:
        outages.removeHandler(handler)
    if status and session.unfinished:
        say(
            f"Stopped in the middle of {', '.join(sorted(session.unfinished))}. "
            "The clocks run on; the same command resumes."
        )
    return status


def _refuse_queue_flags(context: click.Context) -> None:
    for given in context.command.params:
        if given.name in _QUEUE_FLAGS and context.params[given.name] is not None:
            raise click.BadParameter(
                "it goes with --matchmake; otherwise the game's creator decides",
                param_hint=given.opts[0],
            )


def _table_sizes(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not set(words) <= {"2", "3", "4"}:
        raise click.BadParameter(
            f'"{text}" is not 2, 3, 4 or a list of them', param_hint="--players"
        )
    return [int(word) for word in words]


def _default_name(spec: str) -> str:
    # Not the bare login name: the bot would resume its owner's own games, and share their rating.
    label = Path(re.split(r"[:\s]", without_options(spec).strip())[-1]).stem
    return f"{options.player_name(None)}-{label}"[:_LONGEST_NAME]
