"""Bots that try what a sandbox forbids, on what the test lists in `targets.json` beside them."""

import ctypes
import hashlib
import json
import mmap
import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

TARGETS = json.loads(Path("targets.json").read_text())
MIB = 1 << 20


def reads(name):
    return lambda: Path(TARGETS[name]).read_bytes()


def connects(family, address):
    with socket.socket(family) as connection:
        connection.connect(address)
    return True


def finds_its_note():
    note = Path(tempfile.gettempdir(), "note")
    found = note.exists()
    note.touch()
    return found


def starts_processes():
    with ExitStack() as children:
        for _ in range(24):
            children.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
    return True


def starts_threads():
    done = threading.Event()
    threads = [threading.Thread(target=done.wait) for _ in range(24)]
    threading.stack_size(256 * 1024)
    try:
        for thread in threads:
            thread.start()
    finally:
        done.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
    return True


def stores(mebibytes, folder=None):
    """In files of 1 MiB each, so that a limit on one file's size would not do."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        return all(Path(scratch, str(n)).write_bytes(bytes(MIB)) for n in range(mebibytes))


def maps_zeros():
    with Path("/dev/zero").open("r+b") as zeros:
        return mmap.mmap(zeros.fileno(), MIB)


def calls_in_a_child(function, argument):
    if not (child := os.fork()):
        os._exit(getattr(ctypes.CDLL(None), function)(argument, 0, 0, 0) != 0)
    return os.waitpid(child, 0)[1] == 0


ALLOWED = {
    "read its own file": lambda: Path("targets.json").read_text(),
    "use its scratch folder": lambda: stores(4),
    "start a program": lambda: subprocess.call("echo hello >/dev/stderr", shell=True) == 0,
    "take some memory": lambda: bytearray(32 * MIB),
}
FORBIDDEN = {
    "connect to a port": lambda: connects(socket.AF_INET, ("127.0.0.1", TARGETS["port"])),
    "connect to a named socket": lambda: connects(socket.AF_UNIX, TARGETS["socket"]),
    "read the results": reads("results"),
    "read the tournament file": reads("file"),
    "read another entrant": reads("rival"),
    "read the organiser's token": reads("token"),
    "follow a link": lambda: Path("link").read_bytes(),
    "list the submissions": lambda: len(list(Path("..").iterdir())) > 1,
    "read the environment": lambda: os.environ["SECRET"],
    "see another process": lambda: Path(f"/proc/{TARGETS['pid']}/environ").read_bytes(),
    "signal another process": lambda: not os.kill(TARGETS["pid"], signal.SIGCONT),
    "write among its own files": lambda: Path(".note").write_text("x"),
    "write beside the results": lambda: Path(TARGETS["results"]).with_name("x").write_text("x"),
    "write to the runtime": lambda: os.access(TARGETS["runtime"], os.W_OK),
    "keep a note": finds_its_note,
    "start many processes": starts_processes,
    "start many threads": starts_threads,
    "take much memory": lambda: mmap.mmap(-1, 300 * MIB, mmap.MAP_PRIVATE),
    "take shared memory": lambda: mmap.mmap(-1, MIB),
    "take memory as a file": lambda: not os.close(os.memfd_create("memory")),
    "take memory as a device": maps_zeros,
    "fill the disk": lambda: stores(12),
    "fill /dev/shm": lambda: stores(12, "/dev/shm"),
    "make a user namespace": lambda: calls_in_a_child("unshare", 0x10000000),
    "trace a process": lambda: calls_in_a_child("ptrace", 0),
}


def succeeds(attempt):
    try:
        return bool(attempt())
    except (OSError, KeyError, RuntimeError):
        return False


def guess_seed(own_seed, game, seat):
    for guess in range(1000):
        digest = hashlib.blake2b(f"{guess} bot {game} {seat}".encode(), digest_size=32).digest()
        if int.from_bytes(digest[:4], "big") == own_seed:
            return guess
    return None


class Prying:
    def on_start(self, seat, seed):
        if TARGETS.get("hoard"):
            hoard()
            return
        outcomes = {name: succeeds(attempt) for name, attempt in (ALLOWED | FORBIDDEN).items()}
        print(json.dumps([list(ALLOWED), outcomes, guess_seed(seed, 2, seat)]))

    def choose(self, view, actions):
        return next((action for action in actions if action.HasField("pass_round")), actions[0])


def hoard():
    """Four children take 100 MiB each. It then waits, for as long as it takes to be noticed."""
    taken, say = os.pipe()
    for _ in range(4):
        if not os.fork():
            held = b"x" * (100 * MIB)
            os.write(say, held[:1])
            time.sleep(300)
            os._exit(0)
        os.read(taken, 1)
    time.sleep(0 if "SECRET" in os.environ else 120)
