"""The operator's commands for ratings and seasons."""

from typing import Annotated

import typer

from seti_cli import options
from seti_cli.commands.admin.subcommand import PlayerName, Reply, subcommand
from seti_cli.messages import document, local_time
from seti_client import Admin
from seti_text.prose import printable

app = typer.Typer()

_SEASON = options.flag("--season", "N", "A past season, instead of the current one.", min=1)
_NUMBER = typer.Argument(metavar="NUMBER", help="One more than the current season's.", min=1)


@subcommand(app)
async def reset_rating(
    admin: Admin, name: PlayerName, season: Annotated[int | None, _SEASON] = None
) -> Reply:
    """Take a player off the leaderboard, to start afresh. Their opponents' ratings stay."""
    removed = await admin.reset_rating(name, season=season or 0)
    had = f"had the rating {removed.rating.value:z.1f}, which is now reset"
    return Reply(
        document(removed),
        f"{printable(removed.name)} {had if removed.rated_games else 'has no rating to reset'}.",
    )


@subcommand(app)
async def start_season(admin: Admin, number: Annotated[int, _NUMBER]) -> Reply:
    """Start the next season, in which everyone's rating starts afresh. It is safe to repeat."""
    season = await admin.start_season(number)
    return Reply(
        document(season),
        f"Season {number} started at {local_time(season.start_time)}. "
        f"`seti leaderboard --season {number - 1}` shows the one before.",
    )
