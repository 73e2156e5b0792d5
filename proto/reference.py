"""Write docs/reference.md from the schemas' comments: `python proto/reference.py`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from google.protobuf import descriptor_pb2 as descriptors

PROTO = Path(__file__).resolve().parent
PAGE = PROTO.parent / "docs" / "reference.md"

_PACKAGE = ".seti.v1."
_Field = descriptors.FieldDescriptorProto
_File = descriptors.FileDescriptorProto
_Message = descriptors.DescriptorProto
# Where a declaration is in its file, as protoc numbers it.
_Place = tuple[int, ...]

_INTRODUCTION = """\
# Reference

Every service, message and enum of the package `seti.v1`. [protocol.md](protocol.md) says how they
fit together. `python proto/reference.py` generates this page from the schemas' comments.
"""


def reference() -> str:
    files = sorted(_compiled(), key=lambda file: (not file.service, file.name))
    lines = [_INTRODUCTION, "| Schema | Services |", "| --- | --- |"]
    for file in files:
        name = Path(file.name).name
        services = ", ".join(_link(service.name) for service in file.service)
        lines.append(f"| [{name}](#{name.replace('.', '')}) | {services} |")
    for file in files:
        lines += _Chapter(file).lines()
    return "\n".join(lines) + "\n"


def _compiled() -> Sequence[_File]:
    # The store's own schemas never reach a client.
    schemas = [path for path in PROTO.glob("seti/**/*.proto") if not path.stem.endswith("storage")]
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "schemas.binpb")
        command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--include_source_info"]
        command += [f"-o{out}", *(str(schema.relative_to(PROTO)) for schema in schemas)]
        subprocess.run(command, check=True, cwd=PROTO)
        return descriptors.FileDescriptorSet.FromString(out.read_bytes()).file


class _Chapter:
    """One schema's part of the page."""

    def __init__(self, file: _File) -> None:
        self._file = file
        self._comments = {
            tuple(location.path): location.leading_comments
            for location in file.source_code_info.location
        }

    def lines(self) -> Iterator[str]:
        file = self._file
        yield from self._heading(f"## {Path(file.name).name}", (_File.SYNTAX_FIELD_NUMBER,))
        for index, service in enumerate(file.service):
            yield from self._service(service, (_File.SERVICE_FIELD_NUMBER, index))
        for index, message in enumerate(file.message_type):
            yield from self._message(message, "", (_File.MESSAGE_TYPE_FIELD_NUMBER, index))
        for index, enum in enumerate(file.enum_type):
            yield from self._enum(enum, "", (_File.ENUM_TYPE_FIELD_NUMBER, index))

    def _service(self, service: descriptors.ServiceDescriptorProto, at: _Place) -> Iterator[str]:
        yield from self._heading(f"### {service.name}", at)
        yield from _table_head("Call", "Request", "Response", "Description")
        for index, method in enumerate(service.method):
            request = "stream " * method.client_streaming + _link(method.input_type)
            response = "stream " * method.server_streaming + _link(method.output_type)
            comment = self._cell((*at, service.METHOD_FIELD_NUMBER, index))
            yield f"| `{method.name}` | {request} | {response} | {comment} |"

    def _message(self, message: _Message, scope: str, at: _Place) -> Iterator[str]:
        name = scope + message.name
        yield from self._heading(f"### {name}", at)
        if message.field:
            yield from _table_head("Field", "No.", "Type", "Description")
        for index, field in enumerate(message.field):
            comment = self._cell((*at, message.FIELD_FIELD_NUMBER, index))
            yield f"| `{field.name}` | {field.number} | {_type(field, message)} | {comment} |"
        for index in sorted({field.oneof_index for field in message.field if _in_oneof(field)}):
            comment = self._cell((*at, message.ONEOF_DECL_FIELD_NUMBER, index))
            yield f"\n`{message.oneof_decl[index].name}` is a oneof. {comment}"
        for index, nested in enumerate(message.nested_type):
            place = (*at, message.NESTED_TYPE_FIELD_NUMBER, index)
            yield from self._message(nested, f"{name}.", place)
        for index, enum in enumerate(message.enum_type):
            yield from self._enum(enum, f"{name}.", (*at, message.ENUM_TYPE_FIELD_NUMBER, index))

    def _enum(self, enum: descriptors.EnumDescriptorProto, scope: str, at: _Place) -> Iterator[str]:
        yield from self._heading(f"### {scope}{enum.name}", at)
        yield from _table_head("Value", "No.", "Description")
        for index, value in enumerate(enum.value):
            comment = self._cell((*at, enum.VALUE_FIELD_NUMBER, index))
            yield f"| `{value.name}` | {value.number} | {comment} |"

    def _heading(self, heading: str, at: _Place) -> Iterator[str]:
        yield f"\n{heading}"
        if comment := self._comments.get(at):
            yield "\n" + "\n".join(line.removeprefix(" ") for line in comment.splitlines())

    def _cell(self, at: _Place) -> str:
        return " ".join(self._comments.get(at, "").split()).replace("|", "\\|")


def _table_head(*columns: str) -> list[str]:
    return [f"\n| {' | '.join(columns)} |", "| --- " * len(columns) + "|"]


def _in_oneof(field: _Field) -> bool:
    return field.HasField("oneof_index") and not field.proto3_optional


def _type(field: _Field, message: _Message) -> str:
    scalar = _Field.Type.Name(field.type).removeprefix("TYPE_").lower()
    name = _link(field.type_name) if field.type_name else scalar
    if _in_oneof(field):
        return f"{name}, in `{message.oneof_decl[field.oneof_index].name}`"
    if field.label == _Field.LABEL_REPEATED:
        return f"repeated {name}"
    return f"optional {name}" if field.proto3_optional else name


def _link(type_name: str) -> str:
    name = type_name.removeprefix(_PACKAGE)
    if name.startswith("."):
        return name[1:]
    return f"[{name}](#{name.replace('.', '').lower()})"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
