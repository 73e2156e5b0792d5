"""A hash of a bot's code, by which a resumed tournament knows that it is the same bot."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from seti_bots.compiled import COPIES
from seti_bots.exec.bot import parse_command
from seti_bots.loading import BUILT_IN, load_class


def is_same_bot(spec: str, stored: str, current: str) -> bool:
    """`random` plays alike in every version. Any other bot is known by its code."""
    return stored == current or spec == "random"


def fingerprint(spec: str, loaded_before: set[str]) -> str:
    """For a bot that has just been loaded. `loaded_before` names the modules that it found."""
    digests = []
    for path in _files(spec, loaded_before):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def _files(spec: str, loaded_before: set[str]) -> Iterable[Path]:
    """A program's files on its command line, or a class's file and the user's modules it loads."""
    if spec.startswith("exec:"):
        return [Path(word) for word in parse_command(spec[5:]) if os.path.isfile(word)]  # noqa: PTH113
    own = Path(sys.modules[load_class(spec).__module__].__file__ or "")
    if spec in BUILT_IN:
        # The fork server has imported these already, so `loaded_before` names them too.
        return [own, *(file for part in COPIES["seti_bots"].parts for file in part.glob("*.*"))]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    libraries += [folder for folder in sys.path if folder.endswith("-packages")]
    modules = (module for name, module in list(sys.modules.items()) if name not in loaded_before)
    files = {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
    return {own} | {f for f in files if f.is_file() and not any(map(f.is_relative_to, libraries))}
