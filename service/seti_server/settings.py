"""Every setting of the service. Each is a `SETI_*` variable and a flag of `seti serve`."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from seti_engine import RULES_REVISION
from seti_server.errors import StartupError

_HOUR = 3600
_DAY = 24 * _HOUR
_SHORTEST_ADMIN_TOKEN = 16
LONGEST_HISTORY = 1000

# Bounded, so that it always fits Redis' and the schemas' integers as milliseconds.
Seconds = Annotated[float, Field(ge=0.001, le=100 * 365 * _DAY)]
Limit = Annotated[int, Field(ge=0)]
BuiltInBot = Literal["random", "greedy", "search", "easy", "medium", "hard"]
BUILT_IN_BOTS: tuple[str, ...] = get_args(BuiltInBot)
FIRST_BOTS = BUILT_IN_BOTS[:3]
"""Those that version 1.0 has."""


class Settings(BaseSettings):
    """Durations are in seconds. A limit of zero is no limit."""

    model_config = SettingsConfigDict(
        env_prefix="SETI_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    # Network
    listen: str = Field("127.0.0.1:50051", description="The address to serve on.")
    workers: int = Field(1, ge=1, le=256, description="Replicas that share the port.")
    tls_cert: Path | None = Field(None, description="PEM certificate chain. Turns TLS on.")
    tls_key: Path | None = Field(None, description="PEM private key of the certificate.")
    trusted_proxies: Annotated[tuple[IPv4Network | IPv6Network, ...], NoDecode] = Field(
        (),
        description="Addresses or networks whose x-forwarded-for is believed, separated by commas.",
    )
    heartbeat_interval: Seconds = Field(
        20, le=_HOUR, description="Idle time before a stream gets a heartbeat."
    )
    drain_timeout: Seconds = Field(10, description="Time that calls get to finish on SIGTERM.")

    # Store
    redis: SecretStr | None = Field(
        None,
        description="The URL of Redis: one node, Sentinel or Cluster. "
        "Without it, everything is kept in memory until the server stops.",
    )
    redis_prefix: str = Field(
        "seti", pattern=r"^[\w.:-]{1,40}$", description="First part of every key and channel."
    )
    redis_timeout: Seconds = Field(3, description="Time that Redis gets to answer.")
    redis_wait_replicas: int | None = Field(
        None,
        ge=0,
        description="The fewest Redis replicas that must have a write before it is acknowledged. "
        "The server also waits for any others that keep up. 0 waits for none. "
        "By default it is 1 if the primary has had a Redis replica in the last minute.",
    )

    # Archive
    archive: SecretStr | None = Field(
        None,
        description="Keep finished games for good: in sqlite:///games.db, or in "
        "postgresql://USER:PASSWORD@HOST/DATABASE.",
    )
    archive_retention: Seconds | None = Field(
        None, description="How long the archive keeps a game. By default for ever."
    )
    archive_timeout: Seconds = Field(5, description="Time that the archive gets to answer a read.")
    keep_archived: Seconds = Field(_HOUR, description="How long an archived game stays in Redis.")

    # Players
    admin_token: SecretStr | None = Field(None, description="The token for `seti admin`.")
    registration: Literal["open", "closed"] = Field(
        "open", description="When closed, only the operator creates players."
    )
    player_retention: Seconds = Field(365 * _DAY, description="How long an idle player is kept.")

    # Games
    start_timeout: Seconds = Field(_HOUR, description="How long a game waits for its players.")
    abandon_timeout: Seconds = Field(_DAY, description="How long an untimed game waits for a move.")
    record_retention: Seconds = Field(7 * _DAY, description="How long Redis keeps a finished game.")
    outage_grace: float = Field(
        10, ge=0, le=_HOUR, description="How long clocks stay stopped after an outage."
    )
    rules_revision: int = Field(
        RULES_REVISION,
        ge=1,
        le=RULES_REVISION,
        description="The revision of the rules for new games. Players may ask for an older one.",
    )
    bot_processes: int = Field(1, ge=1, le=256, description="Processes for each kind of bot.")

    # Limits
    max_message_bytes: int = Field(64 * 1024, ge=1024, le=2**30, description="Largest request.")
    max_backlog_bytes: Limit = Field(
        1024 * 1024, description="Bytes that a client may leave unread on one stream."
    )
    max_streams_per_player: Limit = Field(
        500, description="Open streams of a player, or of an address without a token."
    )
    max_games_per_player: Limit = Field(500, description="Unfinished games of a player.")
    max_kept_games_per_player: Limit = Field(
        1000, description="Ended games that are kept for a player. Older ones are deleted early."
    )
    calls_per_second: Limit = Field(
        2000, description="Calls of a player, or of an address without a token."
    )
    registrations_per_minute: Limit = Field(1200, description="Registrations from one address.")
    registrations_per_day: Limit = Field(0, description="Registrations from one address.")
    max_move_delay: float = Field(
        0.05, ge=0, le=_HOUR, description="New games are refused while moves wait longer than this."
    )

    # Matchmaking
    rated_pools: str = Field(
        "fast:300+5 slow:30m+30s untimed:none",
        description="The queue's pools whose games are rated, separated by spaces, or none. "
        "Each is NAME:CLOCK, or NAME:CLOCK:RULES for other rules than house.",
    )
    queue_grace: Seconds = Field(
        10, description="How long a disconnected player keeps their place in the queue."
    )
    queue_patience: Seconds = Field(
        10, description="The wait after which a player accepts opponents of any skill."
    )
    show_up_timeout: Seconds = Field(30, description="How long a match waits for its players.")
    no_show_cooldown: float = Field(
        60,
        ge=0,
        le=_HOUR,
        description="How long a player can't queue after missing two matches in a row. "
        "It doubles with each further one, and 0 turns it off.",
    )
    fill_bot: BuiltInBot = Field(
        "greedy", description="The built-in bot that fills tables from the queue."
    )
    history_length: int = Field(
        200, ge=1, le=LONGEST_HISTORY, description="Games in a player's history."
    )

    # Competitions
    max_competitions_per_player: Limit = Field(20, description="Competitions of an organiser.")
    max_games_per_competition: Limit = Field(20_000, description="Games of a competition.")
    competition_retention: Seconds = Field(
        365 * _DAY, description="How long a competition is kept after its last change."
    )

    # Operation
    metrics_listen: str | None = Field(
        None, description="The address for Prometheus. Further workers take the next ports."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The lowest level that is logged: debug, info, warning or error."
    )

    @field_validator("listen", "metrics_listen")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        if address is not None:
            split_address(address)
        return address

    @field_validator("registration", "fill_bot", "log_level", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _networks(cls, networks: object) -> object:
        if not isinstance(networks, str):
            return networks
        return [ip_network(part, strict=False) for part in networks.replace(",", " ").split()]

    @field_validator("admin_token")
    @classmethod
    def _is_a_good_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        # A secret that is mounted from a file often ends with a newline.
        text = token.get_secret_value().strip()
        if len(text) < _SHORTEST_ADMIN_TOKEN or not (text.isascii() and text.isprintable()):
            raise ValueError(
                f"it needs at least {_SHORTEST_ADMIN_TOKEN} ASCII characters; "
                "try `openssl rand -hex 32`"
            )
        return SecretStr(text)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("TLS needs both --tls-cert and --tls-key")
        if self.archive_retention and self.archive is None:
            raise ValueError("--archive-retention needs an --archive")
        if self.workers > 1 and self.redis is None:
            raise ValueError("several --workers can share games only through --redis")
        return self


def load_settings(**given: Any) -> Settings:
    """The settings given, over the environment's, over the defaults."""
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["loc"]:
            name = str(problem["loc"][0])
            source = f"--{name.replace('_', '-')}" if name in given else f"SETI_{name.upper()}"
            message = f"{source}: {message[0].lower()}{message[1:]}"
        raise StartupError(f"{message}.") from None


def split_address(address: str) -> tuple[str, int]:
    """The host and port of HOST:PORT. An IPv6 host keeps its brackets."""
    host, _, port = address.rpartition(":")
    if not host or not (port.isascii() and port.isdigit()) or int(port) > 65535:
        raise ValueError(f'"{address}" is not HOST:PORT, as in 127.0.0.1:50051')
    return host, int(port)
