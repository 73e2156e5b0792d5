"""Write the sample of a saved game with a draft: `python -m tests.formats.write_saved_game`."""

import os
import sys
from pathlib import Path

from seti_cli.main import main
from tests.cli.terminal.opening import DEAL

RELEASED = Path(__file__).with_name("saved-game-1.json")
WITH_A_DRAFT = Path(__file__).with_name("saved-draft-1.json")

if __name__ == "__main__":
    WITH_A_DRAFT.unlink(missing_ok=True)
    # Only what is typed on a terminal goes into a draft.
    keys, terminal = os.openpty()
    os.write(keys, b"tuck 106\ny\nmove venus\norbit\nquit\n")
    sys.stdin = os.fdopen(terminal)
    main(["play", *map(str, DEAL), "--name", "Ada", "--save", str(WITH_A_DRAFT)])
