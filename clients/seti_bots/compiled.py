"""Finding the compiled copy of the bots' evaluation and planning, which the build may have left.

It is compiled together with the engine's, and is used only with that and while its source stands.
"""

import hashlib
from functools import cache
from pathlib import Path

BOTS = Path(__file__).parent
PACKAGES = ("evaluation", "planning")
COMPILED = BOTS / "_compiled"
DIGEST = COMPILED / "source.sha256"


def sources() -> list[Path]:
    return [file for package in PACKAGES for file in sorted((BOTS / package).glob("*.py"))]


def source_digest() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sources())).hexdigest()


@cache
def has_current_copy() -> bool:
    return DIGEST.exists() and DIGEST.read_text("ascii") == source_digest()


def prefer_compiled(package: str, path: list[str]) -> None:
    """Have a package look for its modules among the compiled ones first."""
    # Here, since the build reads this file before there is an engine to import.
    from seti_engine import is_compiled

    if is_compiled() and has_current_copy():
        path.insert(0, str(COMPILED / package.rpartition(".")[2]))
