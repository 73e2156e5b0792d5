"""The flags of `seti web`."""

import re
from collections.abc import Callable
from ipaddress import ip_network
from typing import Any

import click

from seti_cli.shared.command_line import CONNECTION, PATH, Command, Decorator, Number, flag
from seti_web.settings import GatewaySettings

_SERVING, _API, _OPERATION = "Serving", "The API", "Operation"
_ORIGIN = re.compile(r"\*|https?://(\[[0-9a-f:]+\]|[a-z0-9.-]+)(:\d{1,5})?")


def _flag(spelling: str, about: str, section: str, **more: Any) -> Decorator:
    name = spelling.split()[0].removeprefix("--").replace("-", "_")
    return flag(spelling, about, section, envvar=f"SETI_WEB_{name.upper()}", **more)


def _list_of(read: Callable[[str], str]) -> Callable[[str], tuple[str, ...]]:
    return lambda text: tuple(map(read, text.replace(",", " ").split()))


def _address(text: str) -> str:
    from seti_server.settings import split_address

    split_address(text)
    return text


def _servers(text: str) -> tuple[str, ...]:
    from seti_client.connection import parse_addresses

    return parse_addresses(text)


def _network(text: str) -> str:
    return str(ip_network(text, strict=False))


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise ValueError(f'"{text}" is not an origin, such as https://example.org, or *')
    return re.sub(r"^(http:.*):80$|^(https:.*):443$", r"\1\2", origin)


@click.command(cls=Command)
@_flag("--listen HOST:PORT", "Where to serve.", _SERVING, type=_address, default="127.0.0.1:8080")
@_flag(
    "--trusted-proxies NETWORKS",
    "Addresses or networks whose x-forwarded-for is believed, separated by commas.",
    _SERVING,
    type=_list_of(_network),
)
@_flag("--develop", "Read the static files again for each page.", _SERVING)
@_flag(
    "--cors-origins ORIGINS",
    "Other sites whose pages may call the API, separated by commas, or * for all.",
    _API,
    type=_list_of(_origin),
)
@_flag("--operator-calls", "Serve AdminService too.", _API)
@_flag(
    "--max-message-bytes N",
    "The largest request.",
    _API,
    type=Number(int, 1024, 2**30),
    default=GatewaySettings.max_message_bytes,
)
@_flag(
    "--drain-timeout SECONDS",
    "Time that calls get to finish on SIGTERM.",
    _OPERATION,
    type=Number(int, 1, 3600),
    default=GatewaySettings.drain_timeout,
)
@_flag("--metrics-listen HOST:PORT", "Where Prometheus finds metrics.", _OPERATION, type=_address)
@_flag(
    "--log-level LEVEL",
    "The lowest level that is logged: debug, info, warning or error.",
    _OPERATION,
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
)
@_flag(
    "--server HOST:PORT",
    "The server, or several replicas separated by commas. By default, it runs its own.",
    CONNECTION,
    to="servers",
    type=_servers,
)
@_flag("--tls", "Connect to the server with TLS.", CONNECTION)
@_flag("--ca FILE", "Trust this PEM certificate authority. Implies --tls.", CONNECTION, type=PATH)
def web(listen: str, metrics_listen: str | None, log_level: str, **flags: Any) -> None:
    """Serve the site and the HTTP API until SIGTERM or Ctrl-C, with JSON logs on stderr.

    Without --server, the players and games are kept in memory until it stops.
    """
    from seti_cli.web.process import run

    settings = GatewaySettings(
        **{name: value for name, value in flags.items() if value is not None}
    )
    if (settings.tls or settings.ca) and not settings.servers:
        raise click.UsageError("--tls and --ca are for a --server. For HTTPS, put a proxy in front")
    run(settings, listen, metrics_listen, log_level)
