"""Ending a child process together with everything that it started."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, even a process that left its group falls to this one when its parent ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill_and_reap(pid: int) -> int:
    """Kill a child and the group that it leads. Returns its exit status."""
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def kill_orphans(spared: Iterable[int] = ()) -> None:
    """Kill every child but those `spared`, and those that fall to this process meanwhile."""
    own = set(spared)
    while orphans := _children() - own:
        for orphan in orphans:
            kill_and_reap(orphan)


def _children() -> set[int]:
    try:
        listed = Path(f"/proc/self/task/{os.getpid()}/children").read_text()
    except OSError:
        return set()
    return set(map(int, listed.split()))
