"""A hash of a bot's code, by which a resumed tournament knows that it is the same bot."""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from seti_bots.exec.bot import parse_command
from seti_bots.loading import BUILT_IN, load_class

_BUILT_IN_PARTS = ("evaluation/*.*", "planning/*.*")
# What each built-in bot had in earlier releases. A test holds that it still plays as it did, but
# for a misread rule, so a tournament can be resumed after an upgrade.
_RELEASED = {
    "random": ["972f82f7a523e8ce714e3b6d7a17c0fabe76b40b90af3ca764ce48281f96fa79"],
    "greedy": ["c07a4c719ba1e93801d3b4ca207cce2e19def0708d1c426806ec831998d0e88a"],
    "search": ["39022044d763fef0ee5b30c80d1dbce2d997ba1e862cd9a478757b09d1539402"],
}


def is_same_bot(spec: str, stored: str, current: str) -> bool:
    return stored == current or stored in _RELEASED.get(spec, ())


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
        parts = () if spec == "random" else _BUILT_IN_PARTS
        return [own, *(file for part in parts for file in own.parent.glob(part))]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    libraries += [folder for folder in sys.path if folder.endswith("-packages")]
    modules = (module for name, module in list(sys.modules.items()) if name not in loaded_before)
    files = {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
    return {own} | {f for f in files if f.is_file() and not any(map(f.is_relative_to, libraries))}
