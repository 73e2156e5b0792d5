"""Server reflection, in both its versions.

grpcio-reflection has v1alpha alone. v1 is the same protocol under another package name.
"""

from collections.abc import Sequence
from typing import Any

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.rpc import status_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

_V1 = "grpc.reflection.v1.ServerReflection"


def add_reflection(server: grpc.aio.Server, services: Sequence[str]) -> None:
    # A pool of its own: v1 could clash with a copy in a program that embeds the server.
    pool = descriptor_pool.DescriptorPool()
    files = [descriptor_pool.Default().FindServiceByName(name).file for name in services]
    copied: set[str] = set()
    for file in (*files, status_pb2.DESCRIPTOR, reflection_pb2.DESCRIPTOR):
        _copy(file, pool, copied)
    pool.Add(_renamed_to_v1())
    versions = reflection.SERVICE_NAME, _V1
    servicer = reflection.aio.ReflectionServicer([*services, *versions], pool)
    method = grpc.stream_stream_rpc_method_handler(
        servicer.ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    methods = {"ServerReflectionInfo": method}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, methods) for name in versions]
    )


def _copy(file: Any, pool: descriptor_pool.DescriptorPool, copied: set[str]) -> None:
    if file.name not in copied:
        copied.add(file.name)
        for dependency in file.dependencies:
            _copy(dependency, pool, copied)
        pool.AddSerializedFile(file.serialized_pb)


def _renamed_to_v1() -> FileDescriptorProto:
    file = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    file.name, file.package = "grpc/reflection/v1/reflection.proto", "grpc.reflection.v1"
    file.ClearField("options")
    for message in file.message_type:
        for field in message.field:
            if field.type_name:
                field.type_name = field.type_name.replace("v1alpha", "v1")
    (method,) = file.service[0].method
    method.input_type = method.input_type.replace("v1alpha", "v1")
    method.output_type = method.output_type.replace("v1alpha", "v1")
    return file
