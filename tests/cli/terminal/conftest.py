import signal
import sys
from dataclasses import dataclass

import pytest

from seti_cli.main import main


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
def play(tmp_path, monkeypatch, capsys):
    """Runs `seti play` in this process, with these lines or bytes on standard input."""

    def run(*arguments, typed=()):
        keys = tmp_path / "typed"
        lines = typed if isinstance(typed, bytes) else "".join(f"{x}\n" for x in typed).encode()
        keys.write_bytes(lines)
        with keys.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = main(["play", *map(str, arguments)])
        return Outcome(status, *capsys.readouterr())

    return run
