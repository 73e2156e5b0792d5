"""`seti tournament`: bots against each other over gRPC, with statistics and reports."""

import asyncio
import shlex
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import click
import uvloop

from seti_arena.errors import TournamentError
from seti_arena.hosting.launcher import Launcher
from seti_arena.publishing.publication import settle_publication
from seti_arena.publishing.publisher import Publisher
from seti_arena.referee import ServerReferee
from seti_arena.settings import TournamentSettings
from seti_arena.tournament_server import TournamentServer, with_servers_revision
from seti_cli.shared import options
from seti_cli.shared.command_line import flag
from seti_cli.tournaments.flags import RUN, TournamentFlags, tournament_flags
from seti_cli.tournaments.run import TournamentRun
from seti_cli.tournaments.server_process import ServerProcess
from seti_cli.tournaments.standings import console
from seti_client import Client


@click.command(cls=options.CommandWithBots)
@tournament_flags()
@flag("--publish NAME", "Publish it on --server, as a competition that anyone can follow.", RUN)
@options.connection(optional=True)
@options.name("The organiser on --server, registered on first use. Default: your login name.")
def tournament(
    publish: str | None,
    server: str | None,
    tls: bool,
    ca: Path | None,
    name: str | None,
    **shared: Any,
) -> None:
    """Run a tournament of bots over gRPC, on an embedded server unless --server names one.

    Among --bots, remote:PLAYER enters a player of that server.
    """
    flags = TournamentFlags(**shared)
    run = TournamentRun(flags, flags.given())
    if publish is not None and run.settings.solo:
        raise TournamentError("a server lists no solo competitions. Leave --publish out.")
    needs_own_server = not (server or flags.dry_run)
    reopened = flags.out if flags.reopens else None
    publication = settle_publication(publish, reopened, on_a_server=not needs_own_server)
    if needs_own_server and _has_remote(run.settings):
        raise TournamentError("remote entrants need --server, a server that they can reach.")
    with closing(Launcher(run.settings)) as launcher, ExitStack() as stack:
        # Started first, so that it gets ready while the bots are checked.
        embedded = stack.enter_context(closing(ServerProcess())) if needs_own_server else None
        run.check_entrants(launcher)
        if flags.dry_run:
            return run.print_schedule()
        runner = stack.enter_context(asyncio.Runner(loop_factory=uvloop.new_event_loop))
        if embedded:
            organiser, client = None, Client(embedded.address(), patience=5)
        else:
            organiser, client = options.player_name(name), Client(str(server), tls=tls, ca=ca)
        stack.callback(lambda: runner.run(client.close()))
        say = console(stderr=True).print
        if server and not flags.reopens:
            asked = run.settings.revision
            run.settings = runner.run(with_servers_revision(client, run.settings))
            if (revision := run.settings.revision) != asked:
                say(f"The server plays revision {revision} of the rules, so this tournament does.")
        host = runner.run(TournamentServer.open(client, run.settings, organiser))
        publisher = Publisher(runner, host, publication, say) if publication else None
        if _has_remote(run.settings):
            accept = shlex.join(["--accept-from", host.organiser_name])
            say(f"Remote entrants join by `seti bot BOT {accept}`.")
        summary = run.play(ServerReferee(runner, host, launcher, run.options), publisher=publisher)
    return run.print_results(summary)


def _has_remote(settings: TournamentSettings) -> bool:
    return any(entrant.remote for entrant in settings.entrants)
