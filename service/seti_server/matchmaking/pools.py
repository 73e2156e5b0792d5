"""The pools that the operator has named. Only their games are rated."""

import re
from collections.abc import Mapping

import seti_engine as engine
from seti.v1.game_pb2 import TimeControl
from seti.v1.matchmaking_service_pb2 import Pool, QueueRequest
from seti_server.errors import StartupError, quoted
from seti_server.games.clock import LONGEST_MS
from seti_server.games.plans import checked_revision
from seti_server.matchmaking.tickets import checked_criteria, pool_of
from seti_server.settings import Settings
from seti_text.clocks import read_clock

_MOST_POOLS = 32
_ENTRY = re.compile(r"([a-z0-9][a-z0-9-]{0,19}):([^:]+)(?::([^:]+))?")


class RatedPools:
    def __init__(self, settings: Settings) -> None:
        """Raises StartupError if the setting can't be read."""
        self._rules_revision = settings.rules_revision
        self._pools: dict[bytes, Pool] = {}
        entries = settings.rated_pools.lower().split()
        if not 0 < len(entries) <= _MOST_POOLS:
            raise StartupError(f"--rated-pools: name 1 to {_MOST_POOLS} pools, or write none.")
        for entry in [] if entries == ["none"] else entries:
            try:
                self._add(entry)
            except (ValueError, engine.SetiError) as error:
                raise StartupError(f"--rated-pools: in {quoted(entry)}: {error}") from None

    def name_for(self, criteria: QueueRequest) -> str:
        """The name of the pool that a ticket waits in; empty if that is unrated."""
        pool = self._pools.get(pool_of(criteria, self._rules_revision))
        return pool.name if pool else ""

    def listed(self, waiting: Mapping[bytes, int]) -> list[Pool]:
        """`waiting` counts the tickets by `pool_of`."""
        pools = [Pool(waiting=waiting.get(key, 0)) for key in self._pools]
        for listed, pool in zip(pools, self._pools.values(), strict=True):
            listed.MergeFrom(pool)
        return pools

    def _add(self, entry: str) -> None:
        if not (found := _ENTRY.fullmatch(entry)):
            raise ValueError(
                "write a pool as NAME:CLOCK or NAME:CLOCK:RULES, such as slow:30m+30s:publisher. "
                "A name has up to 20 letters, digits and dashes."
            )
        name, clock, rules = found[1], _time_control(found[2]), found[3] or "house"
        criteria = checked_criteria(
            QueueRequest(rules=engine.parse_rules(rules), time_control=clock)
        )
        checked_revision(criteria.rules, self._rules_revision)
        if any(pool.name == name for pool in self._pools.values()):
            raise ValueError("another pool has that name.")
        if twin := self.name_for(criteria):
            raise ValueError(f'"{twin}" has the same rules and clock.')
        pool = Pool(name=name, rules=criteria.rules, time_control=clock)
        self._pools[pool_of(criteria, self._rules_revision)] = pool


def _time_control(text: str) -> TimeControl | None:
    if (clock := read_clock(text)) is None:
        return None
    bank, increment = (round(seconds * 1000) for seconds in clock)
    if max(bank, increment) > LONGEST_MS:
        raise ValueError("that clock is far too long.")
    return TimeControl(bank_ms=bank, increment_ms=increment)
