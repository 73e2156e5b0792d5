"""The event loop of a server that has a process to itself.

grpc.aio's thread writes a byte to a socket for each event, but its handler reads only one byte in
each pass of the loop. Under load the socket fills and the thread blocks. Events then come in
bursts of hundreds, each with a single new call. This loop reads the surplus bytes.
"""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVarTuple

import uvloop

_MOST_BYTES = 4096

_Arguments = TypeVarTuple("_Arguments")


class EventLoop(uvloop.Loop):
    def add_reader(
        self, fd: Any, callback: Callable[[*_Arguments], Any], *args: *_Arguments
    ) -> None:
        if isinstance(callback, partial) and callback.func.__name__ == "_handle_events":
            super().add_reader(fd, _handle_all_events, fd, callback)
        else:
            super().add_reader(fd, callback, *args)


def _handle_all_events(signals: socket.socket, handle_events: Callable[[], None]) -> None:
    # The handler takes every event that is ready, and expects one byte.
    if surplus := len(signals.recv(_MOST_BYTES, socket.MSG_PEEK)) - 1:
        signals.recv(surplus)
    handle_events()
