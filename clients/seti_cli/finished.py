"""The flags that choose among a server's finished games, for `seti games` and `seti export`."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Annotated

import typer

from seti.v1.game_pb2 import Game
from seti_cli.options import flag
from seti_client import Client

_GROUP = "Which finished games"


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise typer.BadParameter(
            f'"{text}" is not a time. Write 2026-03-01, "2026-03-01 18:30" or 2026-03-01T18:30Z'
        ) from None


Player = Annotated[str | None, flag("--player", "NAME", "Only this player's.", _GROUP)]
Competition = Annotated[str | None, flag("--competition", "NAME", "This competition's.", _GROUP)]
_SINCE = "Only those that ended then or later: 2026-03-01, or 2026-03-01T18:30, in local time."
Since = Annotated[datetime | None, flag("--since", "TIME", _SINCE, _GROUP, parser=_time)]
_UNTIL = "Only those that ended before then."
Until = Annotated[datetime | None, flag("--until", "TIME", _UNTIL, _GROUP, parser=_time)]


def chosen_games(
    client: Client, player: Player, competition: Competition, since: Since, until: Until
) -> AsyncGenerator[Game, None]:
    if since and until and since >= until:
        raise typer.BadParameter("--since must be earlier than --until")
    return client.finished_games(
        player=player or "", competition=competition or "", since=since, until=until
    )
