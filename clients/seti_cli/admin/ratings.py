"""The operator's commands for ratings and seasons."""

from seti_cli.admin.subcommand import CommandResult, player_name, subcommand
from seti_cli.shared.command_line import FROM_ONE, argument, flag
from seti_cli.shared.messages import document, local_time
from seti_client import Admin
from seti_text.prose import printable


@subcommand
@player_name()
@flag("--season N", "A past season, instead of the current one.", type=FROM_ONE)
async def reset_rating(admin: Admin, name: str, season: int | None) -> CommandResult:
    """Take a player off the leaderboard, to start afresh. Their opponents' ratings stay."""
    removed = await admin.reset_rating(name, season=season or 0)
    had = f"had the rating {removed.rating.value:z.1f}, which is now reset"
    return CommandResult(
        document(removed),
        f"{printable(removed.name)} {had if removed.rated_games else 'has no rating to reset'}.",
    )


@subcommand
@argument("number", "NUMBER", "One more than the current season's.", type=FROM_ONE)
async def start_season(admin: Admin, number: int) -> CommandResult:
    """Start the next season, in which everyone's rating starts afresh. It is safe to repeat."""
    season = await admin.start_season(number)
    return CommandResult(
        document(season),
        f"Season {number} started at {local_time(season.start_time)}. "
        f"`seti leaderboard --season {number - 1}` shows the one before.",
    )
