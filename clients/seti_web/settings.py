"""What an operator may choose about a gateway. `seti web` has a flag for each."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GatewaySettings:
    # The replicas, as HOST:PORT, and how to reach them.
    servers: tuple[str, ...] = ()
    tls: bool = False
    ca: Path | None = None
    # Networks whose x-forwarded-for is believed.
    trusted_proxies: tuple[str, ...] = ()
    cors_origins: tuple[str, ...] = ()
    operator_calls: bool = False
    max_message_bytes: int = 64 * 1024
    drain_timeout: int = 10
    # Whether each page reads the static files again.
    develop: bool = False
