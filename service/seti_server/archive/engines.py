"""What differs between SQLite and PostgreSQL: their URLs, connections and write locks."""

import sqlite3

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from seti_server.errors import StartupError

_EXAMPLES = "sqlite:///games.db or postgresql://USER:PASSWORD@HOST/DATABASE"
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# Without these, a connection to a machine that has vanished would hang for many minutes.
_POSTGRESQL_DEFAULTS = {
    "application_name": "seti",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}
# The number spells "SETI". The time-out frees the lock from a replica that has frozen.
_POSTGRESQL_LOCK = (
    "SELECT set_config('idle_in_transaction_session_timeout', '30s', true), "
    "pg_advisory_xact_lock(1397052489)"
)


def open_engine(text: str, connections: int) -> Engine:
    """It connects to nothing yet. No error quotes the URL, which may hold a password."""
    url = _parsed(text)
    if url.drivername == "sqlite":
        # The driver would begin transactions too late for a lock, and none for a migration.
        options: dict[str, object] = {"isolation_level": None, "timeout": 20}
    else:
        options = {k: v for k, v in _POSTGRESQL_DEFAULTS.items() if k not in url.query}
    try:
        engine = create_engine(
            url, connect_args=options, pool_size=connections, hide_parameters=True
        )
    except ImportError:
        raise StartupError(
            "--archive: PostgreSQL needs a driver. Run `pip install 'seti-server[postgres]'`."
        ) from None
    except (ArgumentError, ValueError):
        raise _not_a_url() from None
    if url.drivername == "sqlite":
        event.listen(engine, "connect", _set_up_sqlite)
    return engine


def lock_for_writing(connection: Connection) -> None:
    """One transaction writes at a time, across all replicas. Readers don't wait for it."""
    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else _POSTGRESQL_LOCK)


def place_of(url: URL) -> str:
    """The URL without its user and its options, for the log."""
    bare = URL.create(url.get_backend_name(), host=url.host, port=url.port, database=url.database)
    return bare.render_as_string()


def _parsed(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise _not_a_url() from None
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        if url.database in (None, "", ":memory:"):
            raise StartupError("--archive: name SQLite's file, as in sqlite:///games.db.")
        if url.host or url.username:
            raise _not_a_url()
        return url.set(drivername="sqlite")
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise _not_a_url()
    # A password that passed for a part of the host or the database would reach the log.
    if text.count("@") > bool(url.username) + (url.username or "").count("@"):
        raise StartupError(f"--archive: write it as {_EXAMPLES}, with any other @ as %40.")
    return url.set(drivername="postgresql+psycopg")


def _not_a_url() -> StartupError:
    return StartupError(f"--archive: write it as {_EXAMPLES}.")


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
