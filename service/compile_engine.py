"""Compile FastState's copy of the rules, the bots' search and the observation, with mypyc.

`make fast` runs this, and so does the build of a wheel.
"""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# By their paths, since a build has none of the packages that importing the engine needs.
_ENGINE = runpy.run_path(str(ROOT / "service" / "seti_engine" / "fast_rules.py"))
_CLIENTS = runpy.run_path(str(ROOT / "clients" / "seti_bots" / "compiled.py"))["COPIES"]
_ENGINE_COPY = Path("seti_engine", "_compiled")

# These run seldom, so compiling them would gain nothing and take long.
_INTERPRETED = (
    "__init__.py", "cards", "chance.py", "enums.py", "events.py", "rulesets.py",
    "planning_bot.py", "weights.py",
)  # fmt: skip
_MYPY_SETTINGS = f"""\
[mypy]
mypy_path = {ROOT / "proto"}
ignore_missing_imports = True
[mypy-seti.*,seti_engine]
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
    if not _ENGINE["compiling_is_allowed"]():
        return "SETI_COMPILE is off"
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl")[0]
    if not shutil.which(compiler):
        return f"there is no C compiler ({compiler})"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers are not installed"
    return ""


def compile_engine() -> None:
    if _ENGINE["has_current_copy"]() and all(copy.is_current() for copy in _CLIENTS.values()):
        return
    digests = {copy.digest: copy.source_digest() for copy in _CLIENTS.values()}
    digests[_ENGINE["DIGEST"]] = _ENGINE["source_digest"]()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        Path(scratch, "mypy.ini").write_text(_MYPY_SETTINGS, "utf-8")
        Path(scratch, "setup.py").write_text(_SETUP.format(files=_lay_out(scratch)), "utf-8")
        command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
        built = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if built.returncode:
            raise CompileError(f"{built.stdout}{built.stderr}"[-8000:])
        for file in digests:
            shutil.rmtree(file.parent, ignore_errors=True)
        shutil.copytree(scratch / _ENGINE_COPY, _ENGINE["COMPILED"])
        for package, copy in _CLIENTS.items():
            shutil.copytree(scratch / package, copy.folder, ignore=shutil.ignore_patterns("*.py"))
    # Last, so that a copy that is cut short is never taken for a whole one.
    for file, digest in digests.items():
        file.write_text(digest, "ascii")


def _lay_out(scratch: Path) -> list[str]:
    """Copy the sources under the names that they are compiled by. Returns those to compile."""
    copies = {_ENGINE_COPY / name: source for name, source in _ENGINE["sources"]().items()}
    for copy in _CLIENTS.values():
        copies |= {file.relative_to(copy.package.parent): file for file in copy.sources()}
    for name, source in copies.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, scratch / name)
    for package in (_ENGINE_COPY, *_CLIENTS):
        (scratch / package / "__init__.py").touch()
    # With FastState known as the compiled class, the clients read its fields directly.
    public = (_ENGINE["ENGINE"] / "__init__.py").read_text("utf-8")
    public = public.replace("seti_engine.fast_state", "seti_engine._compiled.fast_state")
    (scratch / "seti_engine" / "__init__.py").write_text(public, "utf-8")
    return [str(name) for name in copies if not set(name.parts) & set(_INTERPRETED)]


if __name__ == "__main__":
    if reason := obstacle():
        sys.exit(f"The engine can't be compiled: {reason}.")
    try:
        compile_engine()
    except CompileError as error:
        sys.exit(f"{error}\nCompiling the engine failed.")
