"""The gRPC server itself: its port, TLS, health and reflection."""

import socket
import ssl
from pathlib import Path
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2_grpc

from seti_records.whole_files import read_limited
from seti_server.errors import StartupError
from seti_server.health import Health
from seti_server.rpc.reflection import add_reflection
from seti_server.settings import Settings, split_address

_LARGEST_PEM = 4 << 20
# gRPC gives a registered method a queue of its own, so seats that resume wait behind no other call.
_URGENT = ("Play", "FollowGame")


class Listener:
    def __init__(self, settings: Settings, status: Health) -> None:
        self._settings = settings
        self._credentials = _credentials(settings)
        if settings.workers == 1:
            reserve_port(settings.listen).close()
        self._services: list[str] = []
        self._health = status
        self._address = ""
        self._server = grpc.aio.server(
            options=[
                # Otherwise a second server would silently share the port.
                ("grpc.so_reuseport", int(settings.workers > 1)),
                ("grpc.max_receive_message_length", settings.max_message_bytes),
                # Requests are tiny, so probing for a larger window would only add a ping to each.
                ("grpc.http2.bdp_probe", 0),
                ("grpc.enable_channelz", 0),
                # Find peers that vanished, whose streams would count against them for hours.
                # Linux gives an unacknowledged heartbeat the same timeout, so pings can be rare.
                ("grpc.keepalive_time_ms", 300_000),
                ("grpc.keepalive_timeout_ms", 20_000),
                ("grpc.http2.ping_timeout_ms", 20_000),
                ("grpc.keepalive_permit_without_calls", 1),
                ("grpc.http2.min_ping_interval_without_data_ms", 5000),
                # After a replica's death its clients all come at once; the default turns 1000 away.
                ("grpc.server.max_pending_requests", 20_000),
                ("grpc.server.max_pending_requests_hard_limit", 30_000),
            ]
        )

    def add(self, service: str, methods: dict[str, "grpc.RpcMethodHandler[Any, Any]"]) -> None:
        self._services.append(service)
        self._health.add(service)
        handler = grpc.method_handlers_generic_handler(service, methods)
        self._server.add_generic_rpc_handlers([handler])
        urgent = {name: method for name, method in methods.items() if name in _URGENT}
        self._server.add_registered_method_handlers(service, urgent)

    async def start(self) -> str:
        """Listen, if it doesn't yet, and return the address, with the port that was chosen."""
        if self._address:
            return self._address
        settings, server = self._settings, self._server
        # This registers its methods, which gives each a queue apart from all other new calls.
        health_pb2_grpc.add_HealthServicer_to_server(self._health.servicer, server)
        add_reflection(server, [*self._services, health.SERVICE_NAME])
        await self._health.start()
        try:
            if self._credentials:
                port = server.add_secure_port(settings.listen, self._credentials)
            else:
                port = server.add_insecure_port(settings.listen)
        except RuntimeError:
            raise StartupError(
                f"can't listen on {settings.listen}. Try another --listen."
            ) from None
        await server.start()
        self._address = f"{split_address(settings.listen)[0]}:{port}"
        return self._address

    async def stop(self, grace: float) -> None:
        await self._server.stop(grace)


def reserve_port(address: str) -> socket.socket:
    """A socket bound to the address. Unlike gRPC, this says why it can't be."""
    host, port = split_address(address)
    reserved = None
    try:
        family, kind, _, _, place = socket.getaddrinfo(
            host.strip("[]"), port, type=socket.SOCK_STREAM
        )[0]
        reserved = socket.socket(family, kind)
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(place)
    except (OSError, UnicodeError) as error:
        if reserved:
            reserved.close()
        cause = getattr(error, "strerror", None) or "that is no host name"
        raise StartupError(f"can't listen on {address}: {cause}. Try another --listen.") from None
    return reserved


def _read_pem(path: Path) -> bytes:
    too_large = StartupError(f"{path} is over 4 MB, too large to be a certificate or a key.")
    return read_limited(path, _LARGEST_PEM, too_large)


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    certificate, key = settings.tls_cert, settings.tls_key
    if certificate is None or key is None:
        return None
    try:
        pair = _read_pem(key), _read_pem(certificate)
        # gRPC would only fail to bind, without saying why.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise StartupError(
            f"{certificate} and {key} are not a PEM certificate and its unencrypted key. "
            "Check --tls-cert and --tls-key."
        ) from None
    except OSError as error:
        raise StartupError(
            f"can't read {error.filename}: {error.strerror}. Check --tls-cert and --tls-key."
        ) from None
    return grpc.ssl_server_credentials([pair])
