"""Every bot's file as a module of this package, named by its whole path.

Two versions of one bot often share a file name. And a process that a bot spawns is told only the
name of the bot's module, by which it must find the file again.
"""

import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from urllib.parse import quote, unquote

from seti_bots.neighbours import Neighbours

__path__: list[str] = []


def module_name(path: Path) -> str:
    return f"{__name__}.{quote(bytes(path)).replace('.', '%2E')}"


class _Importer(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        package, _dot, quoted = name.rpartition(".")
        if package != __name__ or not quoted.startswith("/"):
            return None
        return ModuleSpec(name, self, origin=unquote(quoted, errors="surrogateescape"))

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        path = Path(str(module.__spec__.origin))
        module.__file__ = str(path)
        with Neighbours.of(path.parent):
            exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)


sys.meta_path.append(_Importer())
