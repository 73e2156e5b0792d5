"""The time that games run on: shared by the replicas, and still during an outage."""

import time

from seti_server.games.store import PARTITIONS, GameStore, Tick

# The schemas' durations have 32 bits.
LONGEST_MS = 2**32 - 1
# Without a tick, the store may be down, so the time is carried forward only this far.
_LONGEST_GUESS = 1.0


class GameClock:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        # Each partition's last tick, and when that was.
        unread = (Tick(partition, 0, False, 0, 0) for partition in range(PARTITIONS))
        self._readings = [(tick, -_LONGEST_GUESS) for tick in unread]

    def note(self, tick: Tick) -> None:
        self._readings[tick.partition] = tick, time.monotonic()

    def now(self, partition: int) -> int:
        """Milliseconds. It may lag, which is harmless for showing a clock."""
        tick, read_at = self._readings[partition]
        if not tick.running:
            return tick.now
        return tick.now + int(min(time.monotonic() - read_at, _LONGEST_GUESS) * 1000)

    def time_of_day(self, partition: int, moment: int) -> int:
        """When that clock will show that moment, in milliseconds since 1970, barring an outage."""
        return moment + self._readings[partition][0].lost

    def delay(self, partition: int) -> int:
        """How many milliseconds an answer may be waiting for some replica."""
        return self._readings[partition][0].delay

    async def checked_now(self, partition: int) -> int:
        """The time for a commit. One that lagged would start the next seat's clock in the past."""
        if time.monotonic() - self._readings[partition][1] > _LONGEST_GUESS:
            self.note(await self._store.read_clock(partition))
        return self.now(partition)
