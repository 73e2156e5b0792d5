"""Generates the schemas' code whenever a wheel is built, and compiles the engine if it can.

An editable install is never compiled, since its source is there to be changed: see `make fast`.
"""

import runpy
from functools import cached_property
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GenerateSchemas(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        fast: list[str] = self.metadata.core.optional_dependencies["fast"]
        return [] if self._compiler["obstacle"]() else fast

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "proto", "generate.py")), run_name="__main__")
        if version == "editable":
            return
        if reason := self._compiler["obstacle"]():
            self.app.display_warning(f"The engine is not compiled: {reason}.")
            return
        try:
            self._compiler["compile_engine"]()
        except self._compiler["CompileError"] as error:
            self.app.display_warning(f"{error}\nThe engine is not compiled, since that failed.")
            return
        build_data["artifacts"] += ["_compiled/", "!__pycache__/"]
        build_data |= {"pure_python": False, "infer_tag": True}

    @cached_property
    def _compiler(self) -> dict[str, Any]:
        return runpy.run_path(str(Path(self.root, "service", "compile_engine.py")))
