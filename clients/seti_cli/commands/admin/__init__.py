"""`seti admin`: the operator's commands, a module for each subject."""

import typer

from seti_cli.commands.admin import competitions, games, players, ratings

app = typer.Typer(
    help="Manage a server's players, ratings and games. The operator's token is read from "
    "SETI_ADMIN_TOKEN or --token-file, so that it stays out of the list of processes.",
)
for _subject in (players, ratings, games, competitions):
    app.add_typer(_subject.app)
