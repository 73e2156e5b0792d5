import os
import signal
import sys
from dataclasses import dataclass

import pytest

from seti_cli.main import main
from seti_client import Client
from seti_text.language import languages, using


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def prose(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SETI_CONFIG_DIR", str(tmp_path / "config"))
    for name in ("SETI_TOKEN", "SETI_NAME", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "config" / "games"


@pytest.fixture(autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and so would the commands that a test starts."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture
def keyboard(monkeypatch):
    """Makes standard input a terminal, as a person's is, and types lines on it."""
    keys, terminal = os.openpty()

    def type_lines(*lines, end=""):
        monkeypatch.setattr(sys, "stdin", stdin)
        typing.write(("".join(f"{line}\n" for line in lines) + end).encode())

    with os.fdopen(keys, "wb", buffering=0) as typing, os.fdopen(terminal) as stdin:
        yield type_lines


@pytest.fixture
async def bob(server):
    async with Client(server.address) as client:
        await client.register("Bob")
        yield client


@pytest.fixture(params=languages())
def language(request):
    """Runs a test in each language."""
    with using(request.param):
        yield request.param


@pytest.fixture
def play(tmp_path, monkeypatch, capsys, keyboard):
    """Runs `seti play` in this process, with these lines or bytes on standard input.

    With `by_hand` the lines are typed on a terminal, and Ctrl-D follows them.
    """

    def run(*arguments, typed=(), by_hand=False):
        keys = tmp_path / "typed"
        lines = typed if isinstance(typed, bytes) else "".join(f"{x}\n" for x in typed).encode()
        keys.write_bytes(lines)
        with keys.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            if by_hand:
                keyboard(*typed, end="\x04")
            status = main(["play", *map(str, arguments)])
        return Outcome(status, *capsys.readouterr())

    return run
