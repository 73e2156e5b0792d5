"""The SETI service: games, players and matchmaking over gRPC, on Redis or in memory."""

from seti_server.embedded import Server, embedded_server
from seti_server.errors import StartupError

__all__ = ["Server", "StartupError", "embedded_server"]
