"""`seti serve`: run the service."""

from functools import partial

import click
from pydantic.fields import FieldInfo

from seti_cli.shared.command_line import Command, Decorator, flag, together
from seti_server.settings import Settings, load_settings
from seti_server.standalone import announce
from seti_server.standalone import serve as serve_alone
from seti_server.workers import supervise

_METAVARS = {
    "listen": "HOST:PORT",
    "metrics_listen": "HOST:PORT",
    "tls_cert": "FILE",
    "tls_key": "FILE",
    "trusted_proxies": "NETWORKS",
    "redis": "URL",
    "archive": "URL",
    "archive_retention": "SECONDS",
    "redis_prefix": "TEXT",
    "admin_token": "TOKEN",
    "registration": "open|closed",
    "rated_pools": "POOLS",
    "fill_bot": "BOT",
    "log_level": "LEVEL",
}


def _flag(name: str, field: FieldInfo) -> Decorator:
    default = "" if field.default in (None, ()) else f" Default: {field.default}."
    value = _METAVARS.get(name, "SECONDS" if field.annotation is float else "N")
    return flag(f"--{name.replace('_', '-')} {value}", f"{field.description}{default}")


@click.command(cls=Command)
# The flags are made from the settings, so that the two can't drift apart.
@together(*(_flag(name, field) for name, field in Settings.model_fields.items()))
def serve(**flags: str | None) -> None:
    """Run the server until SIGTERM or Ctrl-C, with JSON logs on stderr.

    Each flag is also a variable: --redis is SETI_REDIS. A limit of 0 is no limit.
    """
    settings = load_settings(**{name: text for name, text in flags.items() if text is not None})
    if settings.workers > 1:
        supervise(settings)
    else:
        serve_alone(settings, partial(announce, settings))
