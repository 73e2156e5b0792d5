"""Compile FastState's copy of the rules with mypyc: `make fast`, and every wheel's build."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# By its path, since a build has none of the packages that importing the engine needs.
_LOADER = runpy.run_path(str(ROOT / "service" / "seti_engine" / "fast_rules.py"))
COMPILED: Path = _LOADER["COMPILED"]

# These run once, or only for events, so compiling them would gain nothing and take long.
_INTERPRETED = ("__init__.py", "cards", "chance.py", "enums.py", "events.py", "rulesets.py")
_MYPY_SETTINGS = f"""\
[mypy]
mypy_path = {ROOT / "proto"}
ignore_missing_imports = True
[mypy-seti.*]
ignore_errors = True
"""
_SETUP = """\
import os
from concurrent.futures import ThreadPoolExecutor
from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

class InParallel(build_ext):
    # setuptools compiles one extension's files in turn, and nearly all belong to one.
    def build_extensions(self):
        def compile_each(sources, one=self.compiler.compile, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return sum(pool.map(lambda source: one([source], **options), sources), [])
        self.compiler.compile = compile_each
        super().build_extensions()

extensions = mypycify(
    {files!r}, opt_level="2", debug_level="0", multi_file=True,
    group_name="seti_engine._compiled.rules",
)
# With both multi_file and a dotted name, mypyc leaves its own header off the path.
extensions[0].include_dirs.append("build/seti_engine/_compiled")
setup(name="rules", packages=[], ext_modules=extensions, cmdclass={{"build_ext": InParallel}})
"""


class CompileError(Exception):
    pass


def obstacle() -> str:
    """Why this installation stays uncompiled, or nothing."""
    if not _LOADER["compiling_is_allowed"]():
        return "SETI_COMPILE is off"
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl")[0]
    if not shutil.which(compiler):
        return f"there is no C compiler ({compiler})"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers are not installed"
    return ""


def compile_engine() -> None:
    if _LOADER["has_current_copy"]():
        return
    digest = _LOADER["source_digest"]()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "seti_engine", "_compiled")
        files = []
        for name, source in _LOADER["sources"]().items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy / name)
            if not set(name.parts) & set(_INTERPRETED):
                files.append(str((copy / name).relative_to(scratch)))
        for package in (copy, copy.parent):
            (package / "__init__.py").touch()
        Path(scratch, "mypy.ini").write_text(_MYPY_SETTINGS, "utf-8")
        Path(scratch, "setup.py").write_text(_SETUP.format(files=files), "utf-8")
        command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
        built = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if built.returncode or not any(copy.glob(f"*{EXTENSION_SUFFIXES[0]}")):
            raise CompileError(f"{built.stdout}{built.stderr}"[-8000:])
        shutil.rmtree(COMPILED, ignore_errors=True)
        shutil.copytree(copy, COMPILED)
    # Last, so that a copy that is cut short is never taken for a whole one.
    _LOADER["DIGEST"].write_text(digest, "ascii")


if __name__ == "__main__":
    if reason := obstacle():
        sys.exit(f"The engine can't be compiled: {reason}.")
    try:
        compile_engine()
    except CompileError as error:
        sys.exit(f"{error}\nCompiling the engine failed.")
