"""`seti serve`: run the service."""

import inspect
from functools import partial
from typing import Annotated

import typer
from pydantic.fields import FieldInfo

from seti_server.settings import Settings, load_settings
from seti_server.standalone import announce
from seti_server.standalone import serve as serve_alone
from seti_server.workers import supervise

app = typer.Typer()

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


def serve(**flags: str | None) -> None:
    """Run the service until SIGTERM or Ctrl-C, with JSON logs on stderr.

    Each flag is also a variable: --redis is SETI_REDIS. A limit of 0 is no limit.
    """
    settings = load_settings(**{name: text for name, text in flags.items() if text is not None})
    if settings.workers > 1:
        supervise(settings)
    else:
        serve_alone(settings, partial(announce, settings))


def _flag(name: str, field: FieldInfo) -> inspect.Parameter:
    default = "" if field.default in (None, ()) else f" Default: {field.default}."
    option = typer.Option(
        f"--{name.replace('_', '-')}",
        help=f"{field.description}{default}",
        metavar=_METAVARS.get(name, "SECONDS" if field.annotation is float else "N"),
    )
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=None, annotation=Annotated[str | None, option])


# The flags are made from the settings, so that the two can't drift apart.
_FLAGS = [_flag(name, field) for name, field in Settings.model_fields.items()]
vars(serve)["__signature__"] = inspect.Signature(_FLAGS)
serve.__annotations__ = {flag.name: flag.annotation for flag in _FLAGS}
app.command()(serve)
