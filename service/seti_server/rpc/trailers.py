"""How a refusal reaches a client: as our own `Error`, and within gRPC's standard details."""

from google.rpc import status_pb2

from seti_server.errors import RefusalError


def trailers_for(refusal: RefusalError) -> tuple[tuple[str, bytes], ...]:
    status = status_pb2.Status(code=refusal.code.value[0], message=str(refusal))
    status.details.add().Pack(refusal.detail)
    return (
        ("seti-error-bin", refusal.detail.SerializeToString()),
        ("grpc-status-details-bin", status.SerializeToString()),
    )
