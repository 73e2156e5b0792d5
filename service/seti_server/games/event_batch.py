"""Events, serialized once for all who are told of them."""

from collections.abc import Sequence

import seti_engine as engine
from seti.v1.game_service_pb2 import Update


class EventBatch:
    __slots__ = ("_events", "_public")

    def __init__(self, events: Sequence[engine.Event]) -> None:
        self._events = events
        secret = any(event.audience for event in events)
        self._public = None if secret else _serialized(events)

    def told_to(self, seat: int | None) -> bytes:
        """What the seat may know, as the `events` of an Update. Several can be joined."""
        if self._public is None:
            return _serialized(engine.events_for(self._events, seat))
        return self._public


def _serialized(events: Sequence[engine.Event]) -> bytes:
    return Update(events=events).SerializeToString()
