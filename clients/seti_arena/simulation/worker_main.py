"""The program of a worker, which plays one table after another on the engine.

It forks: the child plays, and the parent runs no bot's code and only watches. When the child dies
or standard input closes, as it does if the director is killed, the parent ends all that the child
started, and prints the child's exit status.
"""

import gc
import os
import select
import signal
import sys
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from seti_arena.errors import TournamentError
from seti_arena.hosting.reaping import adopt_orphans, kill_and_reap, kill_orphans
from seti_arena.simulation.engine_referee import EngineReferee

_POLL = 0.2


def _play(connection: Connection) -> None:
    os.setpgid(0, 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.set_inheritable(connection.fileno(), False)
    with suppress(EOFError, ConnectionError), closing(EngineReferee(connection.recv())) as referee:
        while True:
            table, hosted = connection.recv()
            try:
                connection.send(referee.play_table(table, hosted=hosted))
            except TournamentError as error:
                connection.send(error)


def _watch(player: int) -> None:
    """The connection stays open here, so the director hears of a death once it is cleared up."""
    signal.signal(signal.SIGTERM, lambda *_: os.kill(player, signal.SIGKILL))
    ended = status = 0
    while not (ended or select.select([0], [], [], _POLL)[0]):
        ended, status = os.waitpid(player, os.WNOHANG)
    code = os.waitstatus_to_exitcode(status) if ended else kill_and_reap(player)
    with suppress(OSError):
        os.killpg(player, signal.SIGKILL)
    kill_orphans()
    with suppress(BrokenPipeError):
        os.write(1, b"%d" % code)
    os._exit(0)


def main() -> None:
    connection = Connection(int(sys.argv.pop()))
    adopt_orphans()
    # Collections would otherwise go through all that was imported, again and again.
    gc.freeze()
    if player := os.fork():
        _watch(player)
    else:
        _play(connection)


if __name__ == "__main__":
    main()
