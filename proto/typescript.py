"""Write build/types/seti.d.ts: the schemas as the gateway's JSON, for checking the JavaScript."""

import importlib
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor, FileDescriptor

PROTO = Path(__file__).resolve().parent
TARGET = PROTO.parent / "build" / "types" / "seti.d.ts"
_SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_STRING: "string",
    FieldDescriptor.CPPTYPE_INT64: "string",
    FieldDescriptor.CPPTYPE_UINT64: "string",
}


def declarations(files: list[FileDescriptor]) -> Iterator[str]:
    for file in files:
        yield from map(_enum, file.enum_types_by_name.values())
        for message in file.message_types_by_name.values():
            yield from _message(message)
    services = [service for file in files for service in file.services_by_name.values()]
    methods = [
        each for service in services for each in service.methods if not each.client_streaming
    ]
    for name, streaming in (("Calls", False), ("Streams", True)):
        yield f"export interface {name} {{"
        for each in methods:
            if each.server_streaming == streaming:
                types = f"request: {_name(each.input_type)}; response: {_name(each.output_type)}"
                yield f'  "{each.containing_service.name}/{each.name}": {{ {types} }};'
        yield "}"


def _enum(enum: EnumDescriptor) -> str:
    values = " | ".join(f'"{value.name}"' for value in enum.values)
    return f"export type {_name(enum)} = {values};"


def _message(message: Descriptor) -> Iterator[str]:
    yield f"export interface {_name(message)} {{"
    for field in message.fields:
        optional, list_of = "?" * field.has_presence, "[]" * field.is_repeated
        yield f"  {field.json_name}{optional}: {_type(field)}{list_of};"
    yield "}"
    yield from map(_enum, message.enum_types)
    for nested in message.nested_types:
        yield from _message(nested)


def _type(field: FieldDescriptor) -> str:
    if named := field.message_type or field.enum_type:
        return "string" if named.full_name == "google.protobuf.Timestamp" else _name(named)
    return _SCALARS.get(field.cpp_type, "number")


def _name(named: Descriptor | EnumDescriptor) -> str:
    return named.full_name.removeprefix("seti.v1.").replace(".", "_")


if __name__ == "__main__":
    names = sorted(schema.stem for schema in PROTO.glob("seti/v1/*.proto"))
    schemas = [importlib.import_module(f"seti.v1.{name}_pb2").DESCRIPTOR for name in names]
    TARGET.parent.mkdir(parents=True, exist_ok=True)
    TARGET.write_text("\n".join(declarations(schemas)) + "\n")
