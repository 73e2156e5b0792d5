"""Write the sample of a solo tournament: `python -m tests.formats.write_solo_tournament`."""

import shutil
import tempfile
from pathlib import Path

from tests.arena.running import simulation
from tests.formats.write_tournament import BOT, REPORTS

SAMPLE = Path(__file__).with_name("solo-1") / "tournament"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "bot.py").write_text(BOT)
        flags = ("--bots", "Ada=bot.py", "--solo", 2, "--games", 2, "--seed", 1, "--replays", 0)
        simulation(Path(scratch), *flags, "--out", "out")
        shutil.rmtree(SAMPLE, ignore_errors=True)
        shutil.copytree(scratch, SAMPLE, ignore=REPORTS)
