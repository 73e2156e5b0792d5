"""Keeping apart the modules of bots that share a process.

`old/` and `new/` may each have a `policy.py`, and `sys.modules` has room for one. So a folder's
own modules are put in place for each call into its bot, where `import` and `pickle` find them.
"""

import inspect
import os
import sys
import threading
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from seti_bots.bot import HOOKS, Bot

_folders: dict[Path, "Neighbours"] = {}
_added_paths: dict[str, None] = {}
"""The entries of the import path that are there for bots alone."""
_lock = threading.Lock()


class Neighbours:
    """The modules that bots have imported from one folder. `with` puts them in place."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths = [str(folder)]
        self._own: dict[str, ModuleType] = {}
        self._calls = 0
        self._hidden: dict[str, ModuleType] = {}
        self._module_count = 0
        self._program_paths: list[str] = []
        # The program that loads the bot may have a `policy.py` too, and have imported it.
        beside_program = {Path.cwd(), Path(sys.path[0]).resolve()} - {folder}
        self._namesakes = {
            name
            for name in list(sys.modules)
            if provides(folder, name) and name != "__main__" and _home(name) in beside_program
        }

    @staticmethod
    def of(folder: Path) -> "Neighbours":
        if folder not in _folders:
            _folders[folder] = Neighbours(folder)
        return _folders[folder]

    def __enter__(self) -> None:
        with _lock:
            self._calls += 1
            if self._calls > 1:
                return
            others = (each._own for each in list(_folders.values()) if each is not self)
            foreign = self._namesakes.union(*others)
            self._hidden = {name: sys.modules.pop(name) for name in foreign if name in sys.modules}
            sys.modules.update(self._own)
            self._module_count = len(sys.modules)
            self._program_paths = [path for path in sys.path if path not in _added_paths]
            _added_paths.update({p: None for p in self._paths if p not in self._program_paths})
            # A new list, since another thread may be going through the old one.
            sys.path = [*self._paths, *self._program_paths, *self._paths_of_others_at_work()]

    def __exit__(self, *_: object) -> None:
        with _lock:
            self._calls -= 1
            if self._calls:
                return
            known = {*self._paths, *self._program_paths, *self._paths_of_others_at_work()}
            added = dict.fromkeys(path for path in sys.path if path not in known)
            self._paths += added
            _added_paths.update(added)
            if len(sys.modules) != self._module_count:
                self._claim_imported()
            sys.modules.update(self._hidden)
            # At the end of the path they still serve the bot's threads, and hide nothing installed.
            sys.path = [*dict.fromkeys([*self._program_paths, *self._paths, *_added_paths])]

    def _paths_of_others_at_work(self) -> list[str]:
        others = (each for each in list(_folders.values()) if each._calls and each is not self)
        return [path for each in others for path in each._paths]

    def _holds(self, path: str) -> bool:
        return Path(path).resolve().is_relative_to(self._folder) and not path.endswith("-packages")

    def _claim_imported(self) -> None:
        homes = {Path(path).resolve() for path in self._paths if self._holds(path)}
        imported = dict(list(sys.modules.items())[self._module_count :])
        tops = {name for name in imported if "." not in name and _home(name) in homes}
        tops.update(self._own)
        self._own |= {n: module for n, module in imported.items() if n.partition(".")[0] in tops}

    def surround_calls(self, bot_class: type, source: ModuleType) -> None:
        """Have the methods of a bot from `source` run with these modules, whoever calls them."""
        if bot_class.__module__ not in (source.__name__, *self._own):
            return
        for name in ("__init__", "choose", *HOOKS):
            method = inspect.getattr_static(bot_class, name, None)
            is_own = isinstance(method, FunctionType) and method is not getattr(Bot, name, None)
            if is_own and getattr(method, "_neighbours", None) is not self:
                setattr(bot_class, name, self._surrounded(method))

    def _surrounded(self, method: Any) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            with self:
                return method(*arguments, **options)

        async def call_async(*arguments: Any, **options: Any) -> Any:
            with self:
                return await method(*arguments, **options)

        surrounded = wraps(method)(call_async if inspect.iscoroutinefunction(method) else call)
        surrounded.__dict__["_neighbours"] = self
        return surrounded


def provides(folder: Path, module: str) -> bool:
    top = f"{folder}/{module.partition('.')[0]}"
    return os.path.isdir(top) or os.path.isfile(f"{top}.py")  # noqa: PTH112, PTH113


def _home(module: str) -> Path | None:
    """The folder of the import path in which a loaded module was found."""
    spec = getattr(sys.modules.get(module.partition(".")[0]), "__spec__", None)
    if not spec:
        return None
    place = next(iter(spec.submodule_search_locations or ()), spec.has_location and spec.origin)
    return Path(place).parent.resolve() if place else None
