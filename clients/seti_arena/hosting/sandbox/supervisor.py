"""The process outside one sandbox, which starts it and watches its memory. It runs no bot's code.

The sandbox ends with this process, so a fault here stops the bot.
"""

import os
import platform
import select
import shutil
import socket
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from seti_arena.hosting.frames import OVER_MEMORY, BotReply, LaunchOrder, frame
from seti_arena.hosting.own_files import own_paths, walk
from seti_arena.hosting.sandbox import runtime
from seti_arena.hosting.sandbox.system_calls import seccomp_filter
from seti_arena.settings import Sandbox
from seti_bots import BotSpecError

_WATCH_EVERY = 0.05
_MEMORY_FIELDS = (b"RssAnon:", b"VmSwap:", b"VmPTE:")
# A range that Linux distributions leave unused.
_FIRST_SPARE_USER = 0x7000_0000
# /dev/full reads as /dev/zero does, but can't be mapped as memory that nobody counts.
_DEVICES = {"null": "null", "zero": "full", "random": "random", "urandom": "urandom"}
_LINKS = {
    "shm": "/tmp",
    "fd": "/proc/self/fd",
    **{name: f"/proc/self/fd/{n}" for n, name in enumerate(("stdin", "stdout", "stderr"))},
}


def supervise(channel: socket.socket, launch: LaunchOrder) -> NoReturn:
    """`channel` stays open here too, so the director sees its end only once the status is set."""
    assert launch.sandbox
    try:
        own = {path: _open_own(path) for path in own_paths(launch.spec, Path(launch.directory))}
    except BotSpecError as error:
        channel.sendall(frame(BotReply(0, "crash", str(error)).encode()))
        os._exit(1)
    # Root is exempt from the limit on processes, so each of its bots is a user of its own.
    user = 0 if os.geteuid() else _FIRST_SPARE_USER + os.getpid()
    os.fchmod(2, 0o622)  # So that this user can open /dev/stderr.
    rules = os.memfd_create("seccomp")
    os.pwrite(rules, seccomp_filter(platform.machine()), 0)
    control, theirs = socket.socketpair()
    program = [sys.executable, "-s", "-P", "-u", "-m", "seti_arena.hosting.sandbox.inside"]
    bubblewrap = subprocess.Popen(
        [
            shutil.which("bwrap") or "bwrap",
            *("--die-with-parent", "--new-session", "--seccomp", str(rules)),
            *_isolation(user),
            *_file_system(launch.sandbox, launch.directory, own),
            *(*program, str(channel.fileno()), str(theirs.fileno()), str(user)),
        ],
        pass_fds=[channel.fileno(), theirs.fileno(), rules, *own.values()],
        env=runtime.environment(),
        umask=0o022,
    )
    theirs.close()
    with suppress(ConnectionError):
        control.sendall(frame(launch.encode()))
        if control.recv(1):
            _watch(bubblewrap.pid, control, launch.sandbox.memory)
    status = bubblewrap.wait()
    os._exit(status if status >= 0 else 128 - status)


def _open_own(path: Path) -> int:
    """What is opened is what gets mounted, even if a link takes its place meanwhile."""
    for entry, status in walk(path):
        needed = stat.S_IROTH | (stat.S_IXOTH if stat.S_ISDIR(status.st_mode) else 0)
        if os.geteuid() == 0 and status.st_mode & needed != needed:
            raise BotSpecError(
                f"root's bots run as another user, who can't read {entry}. Run chmod -R a+rX on it."
            )
    return os.open(path, os.O_PATH | os.O_NOFOLLOW)


def _isolation(user: int) -> Iterator[str]:
    yield from (f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try"))
    yield from ("--hostname", "sandbox", "--cap-drop", "ALL")
    if user:
        yield from ("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
    else:
        yield "--unshare-user"


def _file_system(limits: Sandbox, directory: str, own: dict[Path, int]) -> Iterator[str]:
    """Each file is where it is outside, so that a bot's paths and tracebacks stay true."""
    yield from ("--perms", "1777", "--size", str(limits.disk << 20), "--tmpfs", "/tmp")
    yield from ("--proc", "/proc", "--remount-ro", "/proc", "--dir", "/dev")
    for name, source in _DEVICES.items():
        yield from ("--dev-bind", f"/dev/{source}", f"/dev/{name}")
    for name, target in _LINKS.items():
        yield from ("--symlink", target, f"/dev/{name}")
    yield from ("--dir", directory)
    for path in runtime.readable_paths():
        if path.is_symlink() and path.parent == Path("/"):
            yield from ("--symlink", str(path.readlink()), str(path))
        else:
            yield from ("--dir", str(path.parent), "--ro-bind", str(path), str(path))
    for path, opened in own.items():
        yield from ("--dir", str(path.parent), "--ro-bind-fd", str(opened), str(path))
    yield from ("--remount-ro", "/", "--chdir", "/")


def _watch(bubblewrap: int, control: socket.socket, mebibytes: int) -> None:
    """Let the bot load, and return when it has ended."""
    first = Path(f"/proc/{bubblewrap}/task/{bubblewrap}/children").read_text().strip()
    os.chdir(f"/proc/{first}/root")
    fork_server, ended = os.getppid(), select.poll()
    ended.register(os.pidfd_open(bubblewrap))
    scratch, processes = (os.open(name, os.O_RDONLY) for name in ("tmp", "proc"))
    os.fchdir(processes)
    control.sendall(b".")
    while not ended.poll(_WATCH_EVERY * 1000):
        files = os.fstatvfs(scratch)
        held = sum(_kibibytes(entry) for entry in Path().iterdir() if entry.name.isdecimal())
        # The kernel keeps about 1 KiB for each file, outside the limit on their size.
        if held + files.f_files - files.f_ffree > mebibytes << 10:
            os._exit(OVER_MEMORY)
        if os.getppid() != fork_server:
            os._exit(1)


def _kibibytes(process: Path) -> int:
    """Any thread tells the whole process's memory, but one that has ended tells nothing."""
    with suppress(FileNotFoundError, ProcessLookupError):
        for thread in (process / "task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                lines = (thread / "status").read_bytes().split(b"\n")
                if sizes := [line.split()[1] for line in lines if line.startswith(_MEMORY_FIELDS)]:
                    return sum(map(int, sizes))
    return 0
