"""`seti tournament`: bots against each other over gRPC, with statistics and reports."""

import asyncio
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Annotated

import typer
import uvloop

from seti_arena.errors import TournamentError
from seti_arena.hosting.launcher import Launcher
from seti_arena.publishing.publication import settle_publication
from seti_arena.publishing.publisher import Publisher
from seti_arena.referee import ServerReferee
from seti_arena.settings import Settings
from seti_arena.tournament_server import TournamentServer
from seti_cli import options
from seti_cli.server_process import ServerProcess
from seti_cli.standings import console
from seti_cli.tournament_flags import RUN, TournamentFlags, taking
from seti_cli.tournament_run import TournamentRun
from seti_client import Client

app = typer.Typer()

_NAME = options.name_flag(
    "The organiser on --server, registered on first use. Default: your login name."
)
_PUBLISH = options.flag(
    "--publish", "NAME", "Publish it on --server, as a competition that anyone can follow.", RUN
)


@dataclass(frozen=True)
class _Flags(TournamentFlags):
    publish: Annotated[str | None, _PUBLISH] = None
    server: options.OptionalServer = None
    name: Annotated[str | None, _NAME] = None
    tls: options.Tls = False
    ca: options.Ca = None


@app.command()
@taking(_Flags)
def tournament(flags: _Flags) -> None:
    """Run a tournament of bots over gRPC, on an embedded server unless --server names one.

    Among --bots, remote:PLAYER enters a player of that server.
    """
    run = TournamentRun(flags, flags.given())
    needs_own_server = not (flags.server or flags.dry_run)
    reopened = flags.out if flags.reopens else None
    publication = settle_publication(flags.publish, reopened, on_a_server=not needs_own_server)
    if needs_own_server and _has_remote(run.settings):
        raise TournamentError("remote entrants need --server, a server that they can reach.")
    with closing(Launcher(run.settings)) as launcher, ExitStack() as stack:
        # Started first, so that it gets ready while the bots are checked.
        embedded = stack.enter_context(closing(ServerProcess())) if needs_own_server else None
        run.check_entrants(launcher)
        if flags.dry_run:
            return run.print_schedule()
        runner = stack.enter_context(asyncio.Runner(loop_factory=uvloop.new_event_loop))
        server = stack.enter_context(_connected(runner, flags, embedded, run.settings))
        say = console(stderr=True).print
        publisher = Publisher(runner, server, publication, say) if publication else None
        if _has_remote(run.settings):
            accept = shlex.join(["--accept-from", server.organiser_name])
            say(f"Remote entrants join by `seti bot BOT {accept}`.")
        summary = run.play(
            ServerReferee(runner, server, launcher, run.options), publisher=publisher
        )
    return run.print_results(summary)


def _has_remote(settings: Settings) -> bool:
    return any(entrant.remote for entrant in settings.entrants)


@contextmanager
def _connected(
    runner: asyncio.Runner, flags: _Flags, embedded: ServerProcess | None, settings: Settings
) -> Iterator[TournamentServer]:
    if embedded:
        organiser, client = None, Client(embedded.address(), patience=5)
    else:
        organiser = options.player_name(flags.name)
        client = Client(str(flags.server), tls=flags.tls, ca=flags.ca)
    try:
        yield runner.run(TournamentServer.open(client, settings, organiser))
    finally:
        runner.run(client.close())
