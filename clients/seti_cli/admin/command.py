"""`seti admin`: the group of the operator's commands."""

import click

from seti_cli.admin import competitions, games, players, ratings


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """By subject and in full, where Click would sort them and cut each to a line."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.help or "") for name, each in self.commands.items()])


admin = _Group(
    "admin",
    help="Manage a server's players, ratings and games. The operator's token is read from "
    "SETI_ADMIN_TOKEN or --token-file, so that it stays out of the list of processes.",
    commands=[
        *(players.players, players.create_player, players.reissue_token),
        *(players.ban, players.unban, players.erase),
        *(ratings.reset_rating, ratings.start_season),
        *(games.games, games.end_games, games.purge_games, games.inspect, games.abort),
        competitions.delete_competition,
    ],
)
