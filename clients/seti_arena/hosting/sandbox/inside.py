"""The program that bubblewrap starts. It takes on the limits, and only then loads the bot."""

import os
import resource
import socket
import sys

from seti_arena.hosting import host
from seti_arena.hosting.frames import LaunchOrder, receive
from seti_arena.settings import Sandbox

_OPEN_FILES = 256


def main() -> None:
    channel, control_number, user = map(int, sys.argv[1:])
    del sys.argv[1:]
    if user:
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
    with socket.socket(fileno=control_number) as control:
        launch = LaunchOrder.decode(receive(control))
        assert launch.sandbox
        _set_limits(launch.sandbox)
        control.sendall(b".")
        if not control.recv(1):  # The supervisor can't watch this sandbox.
            return
    host.serve(socket.socket(fileno=channel), launch)


def _set_limits(limits: Sandbox) -> None:
    for kind, most in (
        (resource.RLIMIT_DATA, limits.memory << 20),
        (resource.RLIMIT_NPROC, limits.processes),
        (resource.RLIMIT_NOFILE, _OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (most, most))
    if _can_fork_under(1, limits.processes):
        sys.exit("this system exempts this user from the limit on processes")
    if not _can_fork_under(3, limits.processes):
        sys.exit("this system counts processes outside the sandbox too: it needs Linux 5.14")


def _can_fork_under(limit: int, afterwards: int) -> bool:
    resource.setrlimit(resource.RLIMIT_NPROC, (limit, afterwards))
    try:
        child = os.fork()
    except BlockingIOError:
        return False
    finally:
        resource.setrlimit(resource.RLIMIT_NPROC, (afterwards, afterwards))
    if not child:
        os._exit(0)
    os.waitpid(child, 0)
    return True


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"the sandbox's user or limits could not be set: {error}")
    os._exit(1)
