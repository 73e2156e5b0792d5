"""The first release, installed from git: the oracle of revision 1, and the benchmarks' baseline."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMIT = "f35dc8562c8378363ecda805bd48ee6ee8c8b420"
_FOLDER = ROOT / ".tools" / "seti-1.0.0"


def environment() -> dict[str, str]:
    """For a process in which the project's packages are the release's. It installs them once."""
    install(f"git+{ROOT.as_uri()}@{COMMIT}", _FOLDER, "--no-deps")
    return os.environ | {"PYTHONPATH": str(_FOLDER)}


def install(requirement: str, folder: Path, *flags: str) -> None:
    """Put something that is no dependency of ours into a git-ignored folder of its own."""
    if folder.exists():
        return
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "packages")
        pip = [sys.executable, "-m", "pip", "install", "-q", f"--target={target}", *flags]
        subprocess.run([*pip, requirement], check=True)
        # Another process may have got there meanwhile.
        if not folder.exists():
            target.rename(folder)
