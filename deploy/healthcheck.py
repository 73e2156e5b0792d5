"""Exit with 0 if the replica at HOST:PORT is serving. Docker has no gRPC probe of its own."""

import sys

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse


def check(address: str) -> None:
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        ask = channel.unary_unary(
            "/grpc.health.v1.Health/Check",
            HealthCheckRequest.SerializeToString,
            HealthCheckResponse.FromString,
        )
        try:
            reply = ask(HealthCheckRequest(), timeout=5)
        except grpc.RpcError:
            sys.exit(f"{address} doesn't answer.")
    if reply.status != HealthCheckResponse.SERVING:
        sys.exit(f"{address} is stopping, can't reach Redis, or has a loop that stopped.")


if __name__ == "__main__":
    check(sys.argv[1])
