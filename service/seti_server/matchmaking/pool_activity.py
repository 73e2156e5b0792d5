"""Which pools have players coming and going, so that waiting may bring a nearer opponent."""

from collections.abc import Iterable

from seti_server.matchmaking.pairing import Candidate


class PoolActivity:
    """The leader's memory alone: a new leader takes every pool for quiet until it sees more."""

    def __init__(self, memory_ms: int) -> None:
        self._memory_ms = memory_ms
        self._last_seen: dict[tuple[bytes, str], int] = {}

    def quiet_pools(self, waiting: Iterable[Candidate], now: int) -> set[bytes]:
        """The pools in which nobody has been lately but those who wait there now."""
        present = {(candidate.pool, candidate.player_id): now for candidate in waiting}
        gone = {
            visitor: seen
            for visitor, seen in self._last_seen.items()
            if visitor not in present and now - seen < self._memory_ms
        }
        self._last_seen = gone | present
        return {pool for pool, _ in present} - {pool for pool, _ in gone}
