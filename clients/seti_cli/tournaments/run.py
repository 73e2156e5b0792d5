"""One run of `seti tournament` or `seti simulate`: its checks, its signals and what it prints."""

import asyncio
import logging
import shlex
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from typing import Any, NoReturn

from click.exceptions import Exit

from seti_arena.director import Director, Observer, Referee
from seti_arena.entry.defaults import complete_run_options
from seti_arena.folder import ResultsFolder
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.sandbox.checks import check_secrecy
from seti_arena.opening import (
    RESULTS,
    check_entrants,
    check_unchanged,
    open_folder,
    planned_games,
    resolve_settings,
)
from seti_arena.publishing.publisher import Publisher
from seti_arena.reports.data import schedule_json
from seti_arena.reports.files import write_replays, write_reports
from seti_arena.reports.summary import Summary, count, describe
from seti_cli.tournaments.flags import TournamentFlags
from seti_cli.tournaments.standings import LiveStandings, console, print_results, print_schedule
from seti_client.tokens import token_folder
from seti_text.prose import listed

_log = logging.getLogger("seti_arena")


class TournamentRun:
    """The steps that both commands take, in the order of its methods."""

    def __init__(self, flags: TournamentFlags, given: Mapping[str, Any]) -> None:
        self.settings = resolve_settings(
            given, flags.out, resume=flags.reopens, extend=flags.extend
        )
        self.options = complete_run_options(given)
        self._flags = flags
        self._fingerprints: tuple[str, ...] = ()
        self._after_schedule: list[str] = []
        private = [flags.out or RESULTS, token_folder(), *([flags.file] if flags.file else [])]
        check_secrecy(self.settings, private)

    def check_entrants(self, launcher: Launcher) -> None:
        flags = self._flags
        launcher.wait_until_ready()
        # A class's schedule has hundreds of lines, which would scroll the warnings away.
        warn = self._after_schedule.append if flags.dry_run else _log.warning
        checking = check_entrants(launcher, self.settings, self.options, warn)
        self._fingerprints = asyncio.run(checking)
        if flags.reopens and flags.out and not flags.accept_changes:
            check_unchanged(flags.out, self._fingerprints)

    def print_schedule(self) -> None:
        tables = planned_games(self.settings, self._flags.out)
        if self._flags.as_json:
            sys.stdout.writelines(schedule_json(self.settings, tables))
        else:
            print_schedule(self.settings, tables, console())
        for warning in self._after_schedule:
            _log.warning(warning)

    def play(
        self,
        referee: Referee,
        observers: Sequence[Observer] = (),
        *,
        saved: bool = True,
        publisher: Publisher | None = None,
    ) -> Summary:
        """Unless `saved`, no file is written."""
        flags, log = self._flags, console(stderr=True)
        if not saved:
            log.print(describe(self.settings))
            director = Director(self.settings, None)
            self._direct(director, referee, observers)
            return director.summary()
        folder = open_folder(flags.out, self.settings, self._fingerprints, resume=flags.reopens)
        with closing(folder), _stopping_in_order():
            director, again = Director(self.settings, folder), self._resuming_command(folder)
            log.print(describe(self.settings))
            publishing = publisher.begin(folder, director.test) if publisher else nullcontext(())
            if folder.damaged:
                log.print(
                    f"{count(len(folder.damaged), 'game')} will be played again, for a missing or"
                    f" damaged record. The first is {folder.record(folder.damaged[0])}.",
                    soft_wrap=True,
                )
            if folder.updated and len(folder.results) < self.settings.games:
                bots = listed(self.settings.names(folder.updated))
                log.print(
                    f"The tournament began with another version of {bots}. This version's built-in"
                    " bots play any games that are left, and may play differently.",
                    soft_wrap=True,
                )
            if folder.results:
                log.print(f"Resuming after {count(len(folder.results), 'game')}.")
            else:
                # After kill -9 there is no chance to say so.
                log.print(f"If it stops: {again}", soft_wrap=True)
            try:
                with publishing as its_observers:
                    self._direct(director, referee, [*observers, *its_observers])
                with log.status("Drawing the replays"):
                    write_replays(folder, self.options.replays)
            except BaseException:
                kept = count(len(folder.results), "game")
                log.print(f"\nStopped with {kept} saved. To go on:\n  {again}", soft_wrap=True)
                raise
            finally:
                summary = director.summary()
                write_reports(summary, folder.path)
        return summary

    def print_results(self, summary: Summary) -> None:
        out = summary.files.path if summary.files else None
        print_results(summary, out, as_json=self._flags.as_json)

    def _direct(self, director: Director, referee: Referee, observers: Sequence[Observer]) -> None:
        with LiveStandings(self.settings, director.results.values()) as live:
            director.run(referee, [*observers, lambda game: live.add(game.result, director.test)])

    def _resuming_command(self, folder: ResultsFolder) -> str:
        words = ["seti", *sys.argv[1:], *([] if self._flags.reopens else ["--resume"])]
        return shlex.join([*words, *([] if self._flags.out else ["--out", str(folder.path)])])


class _Terminated(KeyboardInterrupt):
    """Passes through bots' handlers and event loops, as Ctrl-C does."""


@contextmanager
def _stopping_in_order() -> Iterator[None]:
    """Have SIGTERM and SIGHUP stop the games as Ctrl-C does, but with their own exit status."""

    def terminate() -> NoReturn:
        raise _Terminated

    def on_signal(*_: object) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            terminate()
        # Between the steps of its tasks, so that each can still clean up.
        loop.call_soon_threadsafe(terminate)

    heeded = (n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) != signal.SIG_IGN)
    before = {number: signal.signal(number, on_signal) for number in heeded}
    try:
        yield
    except _Terminated:
        raise Exit(128 + signal.SIGTERM) from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
