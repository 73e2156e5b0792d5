"""Rewrite the sample saved game: `python -m tests.formats.write_saved_game`."""

from pathlib import Path

from seti_cli.main import main
from tests.cli.terminal.opening import EXAMPLE

SAMPLE = Path(__file__).with_name("saved-game-1.json")

if __name__ == "__main__":
    SAMPLE.unlink(missing_ok=True)
    main(["play", "--script", str(EXAMPLE), "--name", "Ada", "--save", str(SAMPLE)])
