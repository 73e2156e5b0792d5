"""Refusing a tournament whose sandbox would not hold."""

import logging
import platform
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from seti_arena.errors import TournamentError
from seti_arena.hosting.launcher import Launcher
from seti_arena.hosting.own_files import own_paths
from seti_arena.hosting.process import ForfeitError
from seti_arena.hosting.sandbox.runtime import holder_of
from seti_arena.hosting.sandbox.system_calls import ARCHITECTURES
from seti_arena.settings import Entrant, TournamentSettings

_NEEDS = (
    "It needs Linux 5.14 or later on x86-64 or ARM64, with user namespaces allowed, and bubblewrap"
    " 0.10 or your distribution's latest: `sudo apt-get install bubblewrap`, or `conda install -c"
    " conda-forge bubblewrap`. No bot was run."
)
_TRIAL_SECONDS = 120
_SAFE_SEEDS = 10**18
_log = logging.getLogger("seti_arena")


def check_secrecy(settings: TournamentSettings, private: Sequence[Path]) -> None:
    """Warn of what strangers' bots could learn. In a sandbox, refuse to show them `private`."""
    if settings.sandbox:
        _check_hidden(settings, private)
        if settings.seed < _SAFE_SEEDS:
            _log.warning(
                f"A bot can find the seed {settings.seed} by trying seeds, and then knows every"
                " deal. Where that matters, leave the seed out, and a long one is drawn."
            )
    elif any(entrant.submission for entrant in settings.entrants):
        _log.warning("The submissions run as you, with your files. --sandbox confines them.")


def _check_hidden(settings: TournamentSettings, private: Sequence[Path]) -> None:
    """No bot may find these paths, or another entrant, among the files that it is given."""
    folders = {e.directory for e in settings.entrants if e.submission}
    own = {path for e in settings.entrants for path in own_paths(e.bot, e.directory)}
    # A link is never mounted, and a submission's must not be able to stop the tournament.
    own = {path for path in own if not path.is_symlink()}
    for path in (*private, *folders, *own):
        if holder := holder_of(path):
            raise TournamentError(
                f"{path} lies in {holder}, which every bot in the sandbox can read. Move it."
            )
    # What lies among the submissions would become one of them.
    holders = {path.resolve() for path in own}
    for path in private:
        _check_outside(path, path.resolve(), holders | {folder.resolve() for folder in folders})
    for path in own:
        _check_outside(path, path.resolve().parent, holders)


def _check_outside(path: Path, place: Path, holders: set[Path]) -> None:
    if found := holders.intersection((place, *place.parents)):
        raise TournamentError(f"{path} lies in {min(found)}, where a bot could read it. Move it.")


async def check_working(launcher: Launcher) -> None:
    """Try it with a bot of our own, so that no entrant is blamed for this machine."""
    if sys.platform != "linux" or platform.machine() not in ARCHITECTURES:
        raise TournamentError(f"--sandbox can't run on this system. {_NEEDS}")
    if not shutil.which("bwrap"):
        raise TournamentError(f"--sandbox found no program bwrap. {_NEEDS}")
    trial = Entrant("", "seti_bots.random_bot:RandomBot", directory=Path("/"))
    async with launcher.launch(trial) as process:
        try:
            await process.load(_TRIAL_SECONDS)
        except ForfeitError as error:
            cause = process.log.last_line() or error
            raise TournamentError(f"--sandbox doesn't work here ({cause}). {_NEEDS}") from None
