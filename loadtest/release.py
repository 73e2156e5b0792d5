"""Version 1.0.0, installed from git: what the promises are tested against, and benchmarked."""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMIT = "f35dc8562c8378363ecda805bd48ee6ee8c8b420"
_FOLDER = ROOT / ".tools" / "release-1.0.0"


def python() -> str:
    """The interpreter that has the release and its dependencies, and nothing of this checkout.

    The first process to ask installs them, while any others wait.
    """
    interpreter, done = _FOLDER / "bin" / "python", _FOLDER / ".installed"
    _FOLDER.parent.mkdir(exist_ok=True)
    with Path(f"{_FOLDER}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done.exists() and interpreter.exists()):
            venv = [sys.executable, "-m", "venv", "--clear", "--without-pip", str(_FOLDER)]
            pip = [sys.executable, "-m", "pip", f"--python={interpreter}", "install", "-q"]
            subprocess.run(venv, check=True)
            subprocess.run([*pip, f"git+{ROOT.as_uri()}@{COMMIT}"], check=True)
            done.touch()
    return str(interpreter)
