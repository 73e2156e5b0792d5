"""The SETI service: games, players and matchmaking over gRPC, on Redis or in memory."""

from seti_server.errors import StartupError
from seti_server.running import Server, embedded_server

__all__ = ["Server", "StartupError", "embedded_server"]
