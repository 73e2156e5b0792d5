"""`seti leaderboard`: a server's ratings, or one player's rating and latest games."""

import asyncio
from contextlib import suppress
from pathlib import Path

import click

from seti.v1.rating_service_pb2 import PastGame, Profile
from seti_cli.listings import tables
from seti_cli.shared import options
from seti_cli.shared.accounts import come_back
from seti_cli.shared.command_line import FROM_ONE, Command, argument, flag
from seti_cli.shared.messages import document, local_time
from seti_client import AuthenticationError, Client, PermissionDeniedError, TokenFileError

_STANDING = (">#", "Player", ">Rating", ">Skill", ">Games", ">Wins")
_PAST_GAME = ("Code", "Ended", ">Rank", ">Score", ">Rating", "Against")


@click.command(cls=Command)
@argument("player", "[PLAYER]", "Show this player's latest games.")
@flag("--season N", "The ratings of one of `seti seasons`.", type=FROM_ONE)
@tables.limit()
@options.connection()
@options.as_json()
def leaderboard(
    player: str | None,
    season: int | None,
    limit: int,
    server: str,
    tls: bool,
    ca: Path | None,
    as_json: bool,
) -> None:
    """Show a server's ratings. A rating is the skill minus three times its uncertainty."""

    async def show() -> None:
        async with Client(server, tls=tls, ca=ca) as client:
            if player is None:
                await _show_everyone(client, season or 0, limit, as_json)
            else:
                # The player's own token adds their private games. Without one, the rest is shown.
                with suppress(AuthenticationError, PermissionDeniedError, TokenFileError):
                    await come_back(client, server, player)
                await _show_player(client, player, season or 0, limit, as_json)

    asyncio.run(show())


async def _show_everyone(client: Client, season: int, limit: int, as_json: bool) -> None:
    profiles, more = await tables.first(client.leaderboard(season=season), limit)
    if as_json:
        options.print_json([document(profile) for profile in profiles])
    elif profiles:
        tables.print_table(_STANDING, map(_standing, profiles), more=more)
    elif season:
        print(f"Nobody has a rating in season {season}.")
    else:
        print("Nobody has a rating yet. Games in `seti pools` are rated: `seti bot --matchmake`.")


async def _show_player(client: Client, name: str, season: int, limit: int, as_json: bool) -> None:
    profile = await client.get_profile(name, season=season)
    games, more = await tables.first(client.history(name), limit)
    if as_json:
        history = [document(game) for game in games]
        options.print_json({"profile": document(profile), "history": history})
        return
    tables.print_table(_STANDING, [_standing(profile)], more=False)
    print()
    if games:
        tables.print_table(_PAST_GAME, map(_past_game, games), more=more)
    else:
        print("No finished public games.")


def _standing(profile: Profile) -> list[str]:
    rating = profile.rating
    return [
        str(profile.place or "-"),
        profile.name,
        f"{rating.value:z.1f}",
        f"{rating.mu:z.1f} ±{rating.sigma:.1f}",
        str(profile.rated_games),
        str(profile.wins),
    ]


def _past_game(game: PastGame) -> list[str]:
    own = game.seats[game.seat]
    return [
        game.game_id,
        local_time(game.end_time),
        f"{own.rank}/{len(game.seats)}",
        str(own.score),
        _rating_change(game),
        ", ".join(seat.name for number, seat in enumerate(game.seats) if number != game.seat),
    ]


def _rating_change(game: PastGame) -> str:
    if not game.HasField("rating_after"):
        return "unrated"
    change = game.rating_after.value - game.rating_before.value
    return "walkover" if game.walkover else f"{change:+z.1f}"
