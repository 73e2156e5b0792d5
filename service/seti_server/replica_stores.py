"""The store of each feature, all in Redis or all in memory."""

from dataclasses import dataclass

from seti_server.archive.memory_store import MemoryBacklog
from seti_server.archive.redis_store import RedisBacklog
from seti_server.archive.store import Backlog
from seti_server.competitions.memory_store import MemoryCompetitionStore
from seti_server.competitions.redis_store import RedisCompetitionStore
from seti_server.competitions.store import CompetitionStore
from seti_server.games.memory_store import MemoryGameStore
from seti_server.games.redis_store import RedisGameStore
from seti_server.games.store import GameStore
from seti_server.matchmaking.memory_store import MemoryTicketStore
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.matchmaking.store import TicketStore
from seti_server.players.memory_store import MemoryPlayerStore
from seti_server.players.redis_store import RedisPlayerStore
from seti_server.players.store import PlayerStore
from seti_server.ratings.memory_store import MemoryRatingStore
from seti_server.ratings.redis_store import RedisRatingStore
from seti_server.ratings.store import RatingStore
from seti_server.store.redis_client import RedisClient
from seti_server.store.sorted_lists import MemorySortedLists, RedisSortedLists, SortedLists


@dataclass(frozen=True)
class Stores:
    games: GameStore
    backlog: Backlog
    players: PlayerStore
    tickets: TicketStore
    ratings: RatingStore
    lists: SortedLists
    competitions: CompetitionStore


def make_stores(redis: RedisClient | None, replica_id: str, outage_grace: float) -> Stores:
    if redis is None:
        return Stores(
            in_memory := MemoryGameStore(),
            MemoryBacklog(in_memory),
            MemoryPlayerStore(),
            MemoryTicketStore(),
            MemoryRatingStore(),
            MemorySortedLists(),
            MemoryCompetitionStore(),
        )
    return Stores(
        games := RedisGameStore(redis, replica_id, outage_grace),
        RedisBacklog(redis, games),
        RedisPlayerStore(redis),
        RedisTicketStore(redis),
        RedisRatingStore(redis),
        RedisSortedLists(redis),
        RedisCompetitionStore(redis),
    )
