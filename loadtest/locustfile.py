"""The Locust suite: `locust -f loadtest/locustfile.py --host HOST:PORT[,HOST:PORT...]`.

Given URLs as its hosts, the same users play through `seti web`.
"""

import gevent
import grpc.experimental.gevent
from locust import events

from loadtest.suite import thresholds
from loadtest.suite.options import add_options
from loadtest.suite.player import Player
from loadtest.suite.spectator import Spectator

__all__ = ["Player", "Spectator"]

# Without this, the first call blocks all users.
grpc.experimental.gevent.init_gevent()
# Each channel, and each unary call in flight, holds one of these threads. The default is ten.
gevent.get_hub().threadpool.maxsize = 200

for hook, listener in (
    (events.init_command_line_parser, add_options),
    (events.test_start, thresholds.stop_after_enough_games),
    (events.quitting, thresholds.set_exit_status),
):
    hook.add_listener(listener)  # type: ignore[no-untyped-call]
