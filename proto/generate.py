"""Generate the Python code and type stubs of the schemas, next to them."""

import subprocess
import sys
import tempfile
from pathlib import Path

PROTO = Path(__file__).resolve().parent
_PLUGINS = {"mypy": "main", "mypy_grpc": "grpc"}


def generate() -> None:
    schemas = sorted(PROTO.glob("seti/**/*.proto"))
    services = [schema for schema in schemas if "\nservice " in schema.read_text("utf-8")]
    with tempfile.TemporaryDirectory() as scratch:
        plugins = [_plugin(Path(scratch), name, entry) for name, entry in _PLUGINS.items()]
        _protoc(schemas, ["python", "mypy"], plugins)
        _protoc(services, ["grpc_python", "mypy_grpc"], plugins)


def _plugin(folder: Path, name: str, entry: str) -> str:
    # The plugins' own launchers are on PATH only in an activated environment.
    launcher = folder / f"protoc-gen-{name}"
    code = f"from mypy_protobuf.main import {entry}; {entry}()"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{code}"\n')
    launcher.chmod(0o700)
    return f"--plugin=protoc-gen-{name}={launcher}"


def _protoc(schemas: list[Path], outputs: list[str], plugins: list[str]) -> None:
    if not schemas:
        return
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *plugins]
    command += [f"--{name}_out={'quiet:' if name in _PLUGINS else ''}." for name in outputs]
    command += [str(schema.relative_to(PROTO)) for schema in schemas]
    subprocess.run(command, check=True, cwd=PROTO)


if __name__ == "__main__":
    generate()
