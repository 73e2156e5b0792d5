"""What a ticket may ask for, and what follows from it."""

from seti.v1.game_pb2 import GameSettings
from seti.v1.matchmaking_service_pb2 import QueueRequest
from seti.v1.matchmaking_storage_pb2 import StoredTicket
from seti_server.damage import Damage
from seti_server.errors import invalid
from seti_server.games.plans import TABLE_SIZES, checked_settings
from seti_server.matchmaking.pairing import Candidate
from seti_server.matchmaking.store import Swap
from seti_server.store.packing import pack

QUEUE_TOPIC = "queue"

_SIZES = sorted(TABLE_SIZES, reverse=True)
_LONGEST_FILL_WAIT_MS = 3_600_000


def ticket_topic(player_id: str) -> str:
    return f"ticket:{player_id}"


def checked_criteria(request: QueueRequest) -> QueueRequest:
    """The request in its one spelling, so that equal wishes compare equal; or a refusal."""
    if request.rules.solo:
        raise invalid("A solo game needs no queue, and is never rated. Create it instead.")
    for size in request.players:
        if size not in _SIZES:
            raise invalid(f"There are no tables for {size}. Ask for 2, 3 or 4 players.")
    if request.fill_after_ms > _LONGEST_FILL_WAIT_MS:
        raise invalid(
            f"fill_after_ms is {request.fill_after_ms}, and the most is {_LONGEST_FILL_WAIT_MS} "
            "(an hour). Leave it unset to wait for players alone."
        )
    settings = checked_settings(settings_for(request, _SIZES[0]))
    criteria = QueueRequest(
        players=[size for size in _SIZES if size in request.players] or _SIZES,
        rules=settings.rules,
        time_control=settings.time_control if settings.HasField("time_control") else None,
        fill_after_ms=request.fill_after_ms if request.HasField("fill_after_ms") else None,
    )
    criteria.DiscardUnknownFields()
    return criteria


def settings_for(criteria: QueueRequest, size: int) -> GameSettings:
    return GameSettings(
        players=size,
        rules=criteria.rules if criteria.HasField("rules") else None,
        time_control=criteria.time_control if criteria.HasField("time_control") else None,
    )


def pool_of(criteria: QueueRequest, rules_revision: int) -> bytes:
    """Equal for tickets that can meet. `rules_revision` is what one gets that names none."""
    pool = settings_for(criteria, 0)
    pool.rules.revision = pool.rules.revision or rules_revision
    return pool.SerializeToString(deterministic=True)


def candidate_for(ticket: StoredTicket, rules_revision: int) -> Candidate:
    criteria = ticket.criteria
    fills = criteria.HasField("fill_after_ms")
    return Candidate(
        player_id=ticket.player_id,
        pool=pool_of(criteria, rules_revision),
        sizes=tuple(criteria.players),
        skill=ticket.skill,
        since=ticket.since,
        fill_at=ticket.since + criteria.fill_after_ms if fills else None,
        returned=ticket.returned,
    )


def read_ticket(stored: bytes, damage: Damage) -> StoredTicket | None:
    """None if there is no ticket, or a damaged one."""
    return damage.read(StoredTicket, stored, is_sound) if stored else None


def is_sound(ticket: StoredTicket) -> bool:
    sizes = set(ticket.criteria.players)
    return bool(ticket.player_id and sizes) and sizes <= set(_SIZES)


def is_waiting(ticket: StoredTicket) -> bool:
    return not ticket.game_id and not ticket.cancelled


def swap_to(ticket: StoredTicket, *, old: bytes, expires: int) -> Swap:
    since = ticket.since if is_waiting(ticket) else None
    return Swap(ticket.player_id, old, pack(ticket), since, expires)
