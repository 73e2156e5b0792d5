"""What every confined bot may read: the system's programs and libraries, Python, and seti."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_PROGRAM_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec")
_SYSTEM = ("/usr/share", "/etc/alternatives", "/etc/ld.so.cache")
_PACKAGES = ("seti.v1", "seti_engine", "seti_text", "seti_bots", "seti_arena")


def readable_paths() -> list[Path]:
    """Never a whole prefix or checkout, since people keep their own files beside these."""
    python = Path(sys.executable).resolve().parent.parent
    prefixes = ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, python)
    paths = {Path(prefix, name) for prefix in prefixes for name in _PROGRAM_FOLDERS}
    paths |= {Path(sys.prefix, "pyvenv.cfg"), *map(Path, _SYSTEM), *Path("/etc").glob("java*")}
    paths |= {*_installed_folders(), *(_package_folder(name) for name in _PACKAGES)}
    return sorted(p for p in paths if p.exists() and paths.isdisjoint(p.parents))


def holder_of(path: Path) -> Path | None:
    """The part of the runtime in which a path lies."""
    real = path.resolve()
    return next((part for part in readable_paths() if real.is_relative_to(part.resolve())), None)


def environment() -> dict[str, str]:
    """All that a confined bot gets. Nothing comes from the organiser's."""
    homes = (_package_folder(name).parents[name.count(".")] for name in _PACKAGES)
    import_path = dict.fromkeys([Path(os.__file__).parent, *homes, *_installed_folders()])
    return {
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": "/tmp",
        "USER": "bot",
        "LANG": "C.UTF-8",
        "PYTHONPATH": os.pathsep.join(map(str, import_path)),
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        # A thread for each core of a large machine would use up the limit on processes.
        "OMP_NUM_THREADS": "1",
    }


def _installed_folders() -> list[Path]:
    return [Path(entry).absolute() for entry in sys.path if entry.endswith("-packages")]


def _package_folder(name: str) -> Path:
    spec = find_spec(name)
    assert spec
    return Path(next(iter(spec.submodule_search_locations or ())))
