"""The URLs that `--redis` takes."""

import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote

from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from seti_server.errors import StartupError

# A host and port; or a socket's path, and zero.
Node = tuple[str, int]
Mode = Literal["single", "sentinel", "cluster"]

_MODES: dict[str, Mode] = {"": "single", "sentinel": "sentinel", "cluster": "cluster"}
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_OPTIONS = (*_TLS_FILES, "ssl_check_hostname", "sentinel_username", "sentinel_password", "db")
_FORMS = (
    "redis://[:PASSWORD@]HOST:PORT[/DB], redis+sentinel://HOST:PORT,…/NAME or "
    "redis+cluster://HOST:PORT,… (rediss for TLS)"
)


@dataclass(frozen=True, repr=False)
class RedisUrl:
    mode: Mode
    nodes: tuple[Node, ...]
    tls: bool
    username: str | None
    password: str | None
    primary_name: str
    db: int
    options: dict[str, str]

    def __str__(self) -> str:
        """The place alone, with no password."""
        return ",".join(f"{host}:{port}" if port else host for host, port in self.nodes)

    def connection(self, node: Node, *, to_sentinel: bool = False) -> AbstractConnection:
        """An unopened connection. It has no timeout, and never retries: that could run twice."""
        options: dict[str, Any] = {
            "username": self.options.get("sentinel_username") if to_sentinel else self.username,
            "password": self.options.get("sentinel_password") if to_sentinel else self.password,
            "db": 0 if to_sentinel else self.db,
            "protocol": 2,
            "socket_timeout": None,
            "socket_connect_timeout": None,
            "retry": Retry(NoBackoff(), 0),
        }
        host, port = node
        if not port:
            return UnixDomainSocketConnection(path=host, **options)
        if not self.tls:
            return Connection(host=host, port=port, **options)
        options |= {name: self.options.get(name) for name in _TLS_FILES}
        return SSLConnection(
            host=host,
            port=port,
            ssl_check_hostname=self.options.get("ssl_check_hostname") != "false",
            # From 3.13 on, Python refuses many a private authority that redis-cli accepts.
            ssl_exclude_verify_flags=[ssl.VERIFY_X509_STRICT],
            **options,
        )


def parse_redis_url(url: str) -> RedisUrl:
    """No error quotes the URL, since it may hold a password."""
    scheme, separator, rest = url.strip().partition("://")
    protocol, _, mode = scheme.lower().partition("+")
    if not separator or protocol not in ("redis", "rediss", "unix") or mode not in _MODES:
        raise StartupError(f"--redis: expected {_FORMS}.")
    rest, _, query = rest.partition("?")
    options = _options(query, tls=protocol == "rediss")
    credentials, _, rest = rest.rpartition("@")
    username, _, password = credentials.partition(":")
    path: list[str] = []
    nodes: tuple[Node, ...] = ((unquote(rest), 0),)
    if protocol != "unix":
        hosts, *path = rest.rstrip("/").split("/")
        default_port = 26379 if mode == "sentinel" else 6379
        nodes = tuple(_node(host, default_port) for host in hosts.split(","))
    if mode == "sentinel" and not path:
        raise StartupError("--redis: add the primary's name: redis+sentinel://HOST:PORT/NAME.")
    primary_name = unquote(path.pop(0)) if mode == "sentinel" else ""
    db = path.pop() if path else options.get("db", "0")
    if path or not db.isdecimal() or (not mode and len(nodes) > 1):
        raise StartupError(f"--redis: expected {_FORMS}.")
    return RedisUrl(
        mode=_MODES[mode],
        nodes=nodes,
        tls=protocol == "rediss",
        username=unquote(username) or None,
        password=unquote(password) or None,
        primary_name=primary_name,
        db=int(db),
        options=options,
    )


def _options(query: str, *, tls: bool) -> dict[str, str]:
    options = dict(parse_qsl(query, keep_blank_values=True))
    if not options.keys() <= set(_OPTIONS):
        raise StartupError(
            f"--redis: the options after ? are {', '.join(_OPTIONS)}. "
            "In a password, write ? as %3F."
        )
    for name in options:
        if name.startswith("ssl_") and not tls:
            raise StartupError(f"--redis: {name} needs TLS. Start the URL with rediss.")
    if options.get("ssl_check_hostname", "true") not in ("true", "false"):
        raise StartupError("--redis: ssl_check_hostname is true or false.")
    for name in options.keys() & _TLS_FILES:
        try:
            Path(options[name]).open("rb").close()
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StartupError(f"--redis: can't read {name} at {options[name]}: {cause}.") from None
    return options


def _node(text: str, default_port: int) -> Node:
    host, port = text.strip(), str(default_port)
    if ":" in host and not host.endswith("]"):
        host, _, port = host.rpartition(":")
    if not host or not port.isdecimal() or not 0 < int(port) < 65536:
        raise StartupError(f"--redis: a host or port is wrong. Expected {_FORMS}.")
    return host.strip("[]"), int(port)
