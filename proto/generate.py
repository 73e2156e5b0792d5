"""Generate the schemas' Python code and type stubs, next to them, and the engine's classes."""

import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

PROTO = Path(__file__).resolve().parent
_PLUGINS = {"mypy": "main", "mypy_grpc": "grpc"}


def generate() -> None:
    schemas = sorted(PROTO.glob("seti/**/*.proto"))
    services = [schema for schema in schemas if "\nservice " in schema.read_text("utf-8")]
    with tempfile.TemporaryDirectory() as scratch:
        plugins = [_plugin(Path(scratch), name, entry) for name, entry in _PLUGINS.items()]
        described = Path(scratch, "schemas.binpb")
        _protoc(schemas, ["python", "mypy"], [*plugins, f"-o{described}"])
        _protoc(services, ["grpc_python", "mypy_grpc"], plugins)
        files = FileDescriptorSet.FromString(described.read_bytes()).file
    runpy.run_path(str(PROTO / "state_classes.py"))["generate"](files)


def _plugin(folder: Path, name: str, entry: str) -> str:
    # The plugins' own launchers are on PATH only in an activated environment.
    launcher = folder / f"protoc-gen-{name}"
    code = f"from mypy_protobuf.main import {entry}; {entry}()"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{code}"\n')
    launcher.chmod(0o700)
    return f"--plugin=protoc-gen-{name}={launcher}"


def _protoc(schemas: list[Path], outputs: list[str], flags: list[str]) -> None:
    if not schemas:
        return
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *flags]
    command += [f"--{name}_out={'quiet:' if name in _PLUGINS else ''}." for name in outputs]
    command += [str(schema.relative_to(PROTO)) for schema in schemas]
    subprocess.run(command, check=True, cwd=PROTO)


if __name__ == "__main__":
    generate()
