"""Adds the queue, the lobby and the ratings to a replica."""

from seti.v1 import lobby_service_pb2, matchmaking_service_pb2, rating_service_pb2
from seti_server.damage import Damage
from seti_server.lobby.handlers import LobbyHandlers
from seti_server.lobby.inbox import Inbox
from seti_server.lobby.listings import Listings
from seti_server.matchmaking.handlers import MatchmakingHandlers
from seti_server.matchmaking.matcher import Matcher
from seti_server.matchmaking.matches import Matches
from seti_server.matchmaking.memory_store import MemoryTicketStore
from seti_server.matchmaking.queue import Queue
from seti_server.matchmaking.redis_store import RedisTicketStore
from seti_server.ratings.handlers import RatingHandlers
from seti_server.ratings.history import History
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.leaderboard import Leaderboard
from seti_server.ratings.store import MemoryRatingStore, RedisRatingStore
from seti_server.replica import Replica
from seti_server.store.shelves import MemoryShelves, RedisShelves


def install(replica: Replica) -> None:
    redis = replica.redis
    shelves = RedisShelves(redis) if redis else MemoryShelves()
    tickets = RedisTicketStore(redis) if redis else MemoryTicketStore()
    damage = Damage(replica.metrics)
    ladder = Ladder(RedisRatingStore(redis) if redis else MemoryRatingStore(), replica.now, damage)

    history = History(shelves, ladder, replica.settings, damage)
    listings = Listings(replica.games, shelves)
    matches = Matches(replica, tickets)
    for follower in (matches.settle, listings.follow, history.follow):
        replica.on_game_change(follower)
    inbox = Inbox(replica, listings)
    replica.on_game_change(inbox.notify)

    matcher = Matcher(replica, tickets, matches)
    replica.add_loop("matcher", matcher.step, interval=0.05)
    replica.add_loop("pending matches", matcher.recover, interval=1.0)
    leaderboard = Leaderboard(replica.players, ladder, damage)
    replica.add_loop("leaderboard", leaderboard.sweep, interval=10.0)

    replica.add_service(
        matchmaking_service_pb2.DESCRIPTOR.services_by_name["MatchmakingService"],
        MatchmakingHandlers(Queue(replica, tickets, matches, ladder)),
    )
    replica.add_service(
        lobby_service_pb2.DESCRIPTOR.services_by_name["LobbyService"],
        LobbyHandlers(listings, inbox),
    )
    replica.add_service(
        rating_service_pb2.DESCRIPTOR.services_by_name["RatingService"],
        RatingHandlers(replica.players, ladder, leaderboard, history),
    )
