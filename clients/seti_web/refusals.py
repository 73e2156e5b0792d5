"""Why a call failed, as the API's callers and the pages are told."""

import grpc
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from protobuf import Message
from protobuf.wkt import FileDescriptorProto, FileDescriptorSet

from seti.v1.errors_pb2 import Error, ErrorReason
from seti_client.errors import ClientError, error_for, sent_status, typed_error


def _detail_class() -> type[Message]:
    """Error in connectrpc's own protobuf library, which it writes as readable JSON too."""
    schema = FileDescriptorProto.from_binary(Error.DESCRIPTOR.file.serialized_pb)
    for field in schema.message_type[0].field:
        field.json_name = Error.DESCRIPTOR.fields_by_name[field.name].json_name
    found = FileDescriptorSet(file=[schema]).to_registry().message(Error.DESCRIPTOR.full_name)
    assert found
    return found.type


_Detail = _detail_class()


class GatewayError(Exception):
    def __init__(self, status: grpc.StatusCode, error: Error) -> None:
        super().__init__(error.message)
        self.status = status
        self.error = error

    def for_connect(self) -> ConnectError:
        code = Code[self.status.name.replace("CANCELLED", "CANCELED")]
        detail = _Detail.from_binary(self.error.SerializeToString())
        return ConnectError(code, self.error.message, [detail])

    def for_pages(self) -> ClientError:
        return error_for(self.status, self.error)


def from_replica(failure: grpc.aio.AioRpcError, call: str) -> GatewayError:
    """A replica's own refusal is passed on. gRPC's texts are not, since they name hosts."""
    if error := typed_error(failure):
        return GatewayError(sent_status(failure), error)
    match status := failure.code():
        case grpc.StatusCode.UNIMPLEMENTED:
            return too_old(call)
        case grpc.StatusCode.RESOURCE_EXHAUSTED:
            message = "The message is larger than the server allows."
            return GatewayError(status, Error(message=message))
    return unreachable()


def too_old(lacking: str) -> GatewayError:
    message = f"The server behind this gateway lacks {lacking}: it is older than version 1.1."
    return GatewayError(grpc.StatusCode.UNIMPLEMENTED, Error(message=message))


def unreachable() -> GatewayError:
    return _refusal(
        grpc.StatusCode.UNAVAILABLE,
        ErrorReason.ERROR_REASON_UNAVAILABLE,
        "The gateway can't reach the server. Send the same request again in a moment.",
    )


def stopping() -> GatewayError:
    return _refusal(
        grpc.StatusCode.UNAVAILABLE,
        ErrorReason.ERROR_REASON_RECONNECT,
        "This gateway is stopping. Connect again, and resume from the last version you saw.",
    )


def malformed_message(message: str) -> GatewayError:
    return _refusal(
        grpc.StatusCode.INVALID_ARGUMENT, ErrorReason.ERROR_REASON_INVALID_REQUEST, message
    )


def malformed_token() -> GatewayError:
    return _refusal(
        grpc.StatusCode.UNAUTHENTICATED,
        ErrorReason.ERROR_REASON_UNAUTHENTICATED,
        "That is no token. Copy it again, and send `authorization: Bearer TOKEN`.",
    )


def operator_calls_are_off() -> GatewayError:
    return _refusal(
        grpc.StatusCode.PERMISSION_DENIED,
        ErrorReason.ERROR_REASON_PERMISSION_DENIED,
        "The operator's calls are off. Use gRPC, or start `seti web` with --operator-calls.",
    )


def two_way_stream() -> GatewayError:
    return _refusal(
        grpc.StatusCode.UNIMPLEMENTED,
        ErrorReason.ERROR_REASON_UNSPECIFIED,
        "A two-way stream needs gRPC. Over HTTP, use FollowGame and SubmitAction.",
    )


def fault() -> GatewayError:
    return _refusal(
        grpc.StatusCode.INTERNAL,
        ErrorReason.ERROR_REASON_INTERNAL,
        "The gateway failed. Its log says why.",
    )


def _refusal(status: grpc.StatusCode, reason: ErrorReason.ValueType, message: str) -> GatewayError:
    return GatewayError(status, Error(reason=reason, message=message))
