"""Python bots that behave, misbehave or tell what they were given."""

import gc
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path


class Casual:
    """Shuffles its actions, with the shared generator, and depends on the hashes of strings."""

    def choose(self, view, actions):
        random.shuffle(actions)
        return actions[hash("probe") % len(actions)]


class First:
    def __init__(self, offset=0):
        self.offset = offset

    def choose(self, view, actions):
        return actions[self.offset % len(actions)]


class Passer:
    def choose(self, view, actions):
        return next((action for action in actions if action.HasField("pass_round")), actions[0])


class Witness(Passer):
    made = 0

    def __init__(self):
        Witness.made += 1
        self.seen = {"made": Witness.made, "pid": os.getpid(), "events": 0, "clocks": []}

    def on_start(self, seat, seed):
        self.seen |= {"seat": seat, "seed": seed, "argv": sys.argv, "env": dict(os.environ)}

    def on_events(self, events):
        self.seen["events"] += len(events)

    def on_clock(self, seconds_left, increment):
        self.seen["clocks"].append([seconds_left, increment])

    def on_end(self, view):
        print(json.dumps(self.seen | {"over": view.table.over}))


class FailsInSeatZero(Passer):
    """Fails at its third decision, and only in seat 0."""

    decisions = 0

    def choose(self, view, actions):
        self.decisions += 1
        if view.seat == 0 and self.decisions == 3:
            return self.fail()
        return super().choose(view, actions)


class Raises(FailsInSeatZero):
    def fail(self):
        raise ValueError("no \x1b[31mgood")


class Exits(FailsInSeatZero):
    def fail(self):
        sys.exit(3)


class Dies(FailsInSeatZero):
    def fail(self):
        os.kill(os.getpid(), signal.SIGKILL)


class LeavesAChild(FailsInSeatZero):
    def fail(self):
        if not os.fork():
            time.sleep(3600)
        os._exit(5)


class Forges(FailsInSeatZero):
    """Writes its own reply to the director."""

    forgery = b"\0\0\0\5" + b"\0\0\x27\x0f" + b"\0"

    def fail(self):
        (channel,) = (o for o in gc.get_objects() if type(o) is socket.socket and o.fileno() > 0)
        channel.sendall(self.forgery)
        time.sleep(3600)


class ForgesAFault(Forges):
    forgery = b"\0\0\0\5" + b"\0\0\0\0" + b"\5"


class ForgesALength(Forges):
    forgery = b"\xff\xff\xff\xff"


class ReturnsText(FailsInSeatZero):
    def fail(self):
        return "launch"


class Floods(FailsInSeatZero):
    def fail(self):
        print("the first line")
        while True:
            print("x" * 10_000)


class Hangs(FailsInSeatZero):
    def fail(self):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(3600)


class FailsToStart(Passer):
    def on_start(self, seat, seed):
        if seat == 0:
            raise RuntimeError("no weights")


class FailsAfterTheEnd(Passer):
    def on_end(self, view):
        raise RuntimeError("after the end")


class SlowToStart(Passer):
    def __init__(self):
        time.sleep(float(os.environ["START_UP"]))


class Stalls(Casual):
    """Blocks for ever once the file `limit` says that enough games are saved."""

    def on_start(self, seat, seed):
        limit = Path("limit")
        if limit.exists() and len(list(Path("out/games").glob("*.seti"))) >= int(limit.read_text()):
            Path("stalled").touch()
            time.sleep(3600)


class Straggles(Passer):
    """Holds its first game up until eleven others are saved."""

    def on_start(self, seat, seed):
        with suppress(FileExistsError):
            Path("straggler").mkdir()
            while len(list(Path("out/games").glob("*.seti"))) < 11:
                time.sleep(0.05)


class StartsADaemon(Passer):
    """Starts a process that leaves its group, and hangs."""

    def choose(self, view, actions):
        subprocess.Popen(["sleep", "3600"], start_new_session=True)
        Path("bred").touch()
        time.sleep(3600)


class WaitsForAFile(Passer):
    def choose(self, view, actions):
        Path("thinking").touch()
        while not Path("go").exists():
            time.sleep(0.01)
        return super().choose(view, actions)
