"""`seti simulate`: a tournament on the engine itself, without a server."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
from click.exceptions import Exit

from seti_arena.director import Referee
from seti_arena.entry.defaults import sandbox_of
from seti_arena.errors import TournamentError
from seti_arena.finished_game import FinishedGame
from seti_arena.hosting.launcher import Launcher
from seti_arena.publishing.publication import settle_publication
from seti_arena.reports.summary import count
from seti_arena.settings import TournamentSettings
from seti_arena.simulation.engine_referee import EngineReferee, Job
from seti_arena.simulation.pool import PoolReferee
from seti_arena.simulation.shared_process import interrupting_hangs
from seti_arena.simulation.shipping import Shipment
from seti_cli.shared import options
from seti_cli.shared.command_line import PATH, flag
from seti_cli.shared.tracebacks import print_lines
from seti_cli.tournaments.flags import TournamentFlags, tournament_flags
from seti_cli.tournaments.run import TournamentRun

_CLUSTER = "On a cluster"


@click.command(cls=options.CommandWithBots)
@tournament_flags()
@flag("--scheduler ADDRESS", "Play on this Dask cluster, as in tcp://HOST:8786.", _CLUSTER)
@flag(
    "--ship PATH",
    "Also send this to the workers. They get each bot's folder anyway.",
    _CLUSTER,
    type=PATH,
    multiple=True,
)
def simulate(scheduler: str | None, ship: Sequence[Path], **shared: Any) -> None:
    """Play the games of `seti tournament` directly on the engine, which is many times quicker.

    By default there is one process, no clock and no file, so a debugger works. If a bot fails, its
    traceback is printed and the exit status is 1.
    """
    flags = TournamentFlags(**shared)
    if not (flags.bots or shared["submissions"] or flags.file or flags.reopens):
        raise click.UsageError("name the bots, as in --bots greedy,random, or a tournament file")
    if ship and scheduler is None:
        raise click.UsageError("--ship needs --scheduler")
    given = flags.given()
    if "clock" in given or not flags.reopens:
        # Without a clock, a stranger's bot that hangs would stop everyone's games.
        strangers = given.get("submissions") or sandbox_of(given)
        given["timed"] = bool("clock" in given or strangers)
    run = TournamentRun(flags, given)
    if flags.reopens:
        settle_publication(None, flags.out, on_a_server=False)
    for entrant in run.settings.entrants:
        if entrant.remote:
            raise TournamentError(f"{entrant.origin}: remote entrants need `seti tournament`.")
        if scheduler is not None and run.settings.is_untrusted(entrant):
            raise TournamentError(
                "--scheduler can't play submissions or confined bots, since a cluster's workers"
                " have no sandbox. Use --concurrency."
            )
    if flags.dry_run:
        _check_apart(run)
        return run.print_schedule()
    incidents = _Incidents(run.settings)
    with _output_to_stderr(), ExitStack() as stack:
        job = Job(run.settings, run.options, recording=bool(flags.out))
        if scheduler is None:
            referee = _local_referee(run, job, stack)
        else:
            referee = _cluster_referee(scheduler.strip(), ship, run, job, stack)
        summary = run.play(referee, [incidents.tell], saved=bool(flags.out))
    run.print_results(summary)
    raise Exit(int(bool(incidents.told or summary.forfeited_games)))


def _local_referee(run: TournamentRun, job: Job, stack: ExitStack) -> Referee:
    concurrency = run.options.concurrency or 1
    if concurrency > 1:
        _check_apart(run)
        return stack.enter_context(closing(PoolReferee(job, concurrency)))
    referee = stack.enter_context(closing(EngineReferee(job)))
    referee.check_entrants()
    if job.recording or any(map(run.settings.is_untrusted, run.settings.entrants)):
        _check_apart(run)
    if run.settings.timed:
        stack.enter_context(interrupting_hangs())
    return referee


def _cluster_referee(
    address: str, more: Sequence[Path], run: TournamentRun, job: Job, stack: ExitStack
) -> Referee:
    if not address:
        raise TournamentError("--scheduler is empty. Give an address, as in tcp://HOST:8786.")
    if not find_spec("distributed"):
        raise TournamentError('--scheduler needs Dask: pip install "seti-server[cluster]"')
    from seti_arena.simulation.cluster import ClusterReferee

    _check_apart(run)
    shipment = Shipment.pack(job, more)
    referee = stack.enter_context(closing(ClusterReferee(address, shipment)))
    workers = referee.check_workers()
    files = (
        f"{count(len(shipment.files), 'file')}, {sum(map(len, shipment.files.values())):,} bytes"
    )
    wait = "" if workers else " The games begin when one joins."
    print_lines(f"The cluster has {count(workers, 'worker')}. Each is sent {files}.{wait}")
    return referee


def _check_apart(run: TournamentRun) -> None:
    """Only a fresh process can tell which files are a bot's own, as the folder must know."""
    with closing(Launcher(run.settings)) as launcher:
        run.check_entrants(launcher)


class _Incidents:
    """Prints one traceback for each place where an entrant fails."""

    def __init__(self, settings: TournamentSettings) -> None:
        self.told: set[tuple[int, str]] = set()
        self._entrants = settings.entrants

    def tell(self, game: FinishedGame) -> None:
        number = game.result.number
        for death in game.worker_deaths:
            print_lines(f"Game {number} was played again: its worker process {death}.")
        for incident in game.incidents:
            entrant = game.result.seats[incident.seat].entrant
            if (entrant, incident.place) not in self.told:
                self.told.add((entrant, incident.place))
                who = f"Game {number}, seat {incident.seat}: {self._entrants[entrant].name}"
                print_lines(f"{who} failed: {incident.detail}\n{incident.traceback}")


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Whatever a bot prints, even from C, stays out of the results."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
