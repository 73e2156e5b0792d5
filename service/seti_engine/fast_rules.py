"""Loading the rules a second time, on plain classes, for FastState.

The build may have left a compiled copy of that in `_compiled`. Otherwise, or if the source has
changed since, the source itself is loaded under another name.
"""

import copyreg
import hashlib
import os
import sys
from functools import cache
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

ENGINE = Path(__file__).parent
STATE_CLASSES = ENGINE / "_generated" / "state.py"
COMPILED = ENGINE / "_compiled"
DIGEST = COMPILED / "source.sha256"


def sources() -> dict[Path, Path]:
    """The files that make up the second copy, by their paths within it."""
    files = [ENGINE / "fast_state.py", *sorted((ENGINE / "game").rglob("*.py"))]
    return {file.relative_to(ENGINE): file for file in files} | {
        Path("game", "state.py"): STATE_CLASSES
    }


def source_digest() -> str:
    """It covers the kind of Python too, since compiled code suits only one."""
    digest = hashlib.sha256(EXTENSION_SUFFIXES[0].encode())
    for file in sources().values():
        digest.update(file.read_bytes())
    return digest.hexdigest()


def compiling_is_allowed() -> bool:
    return os.environ.get("SETI_COMPILE", "").strip().lower() not in ("0", "no", "false", "off")


def has_current_copy() -> bool:
    return DIGEST.exists() and DIGEST.read_text("ascii") == source_digest()


@cache
def is_compiled() -> bool:
    """Whether FastState runs as compiled code."""
    return compiling_is_allowed() and has_current_copy()


@cache
def load() -> Any:
    """The class FastState."""
    if is_compiled():
        package = "seti_engine._compiled"
    else:
        package = "seti_engine._fast"
        _add_package(package, ENGINE)
        _add_package(f"{package}.game", STATE_CLASSES.parent, ENGINE / "game")
    fast_state = import_module(f"{package}.fast_state").FastState
    # As its message, so that it loads whether or not the reader's engine is compiled.
    copyreg.pickle(fast_state, lambda fast: (_unpickled, (fast.to_state(),)))
    return fast_state


def _add_package(name: str, *folders: Path) -> None:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder) for folder in folders]
    sys.modules[name] = module_from_spec(spec)


def _unpickled(state: object) -> Any:
    return load()(state)
