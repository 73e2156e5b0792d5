"""The flags that choose among a server's finished games, for `seti games` and `seti export`."""

from collections.abc import AsyncGenerator
from datetime import datetime

import click

from seti.v1.game_pb2 import Game
from seti_cli.shared.command_line import Decorator, flag, together
from seti_client import Client

_SECTION = "Which finished games"


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise click.BadParameter(
            f'"{text}" is not a time. Write 2026-03-01, "2026-03-01 18:30" or 2026-03-01T18:30Z'
        ) from None


def flags() -> Decorator:
    """The arguments of `chosen_games`."""
    since = "Only those that ended then or later: 2026-03-01, or 2026-03-01T18:30, in local time."
    return together(
        flag("--player NAME", "Only this player's.", _SECTION),
        flag("--competition NAME", "This competition's.", _SECTION),
        flag("--since TIME", since, _SECTION, type=_time),
        flag("--until TIME", "Only those that ended before then.", _SECTION, type=_time),
    )


def chosen_games(
    client: Client,
    player: str | None,
    competition: str | None,
    since: datetime | None,
    until: datetime | None,
) -> AsyncGenerator[Game, None]:
    if since and until and since >= until:
        raise click.UsageError("--since must be earlier than --until")
    return client.finished_games(
        player=player or "", competition=competition or "", since=since, until=until
    )
