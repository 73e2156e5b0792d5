"""The time that games run on: shared by the replicas, and still during an outage."""

import time

from seti_server.games.store import PARTITIONS, GameStore, Tick

# Without a tick, the store may be down, so the time is carried forward only this far.
_LONGEST_GUESS = 1.0


class GameClock:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        # Each partition's last known time, when that was, and whether it was running.
        self._readings = [(0, -_LONGEST_GUESS, False)] * PARTITIONS
        self._lost = [0] * PARTITIONS

    def note(self, tick: Tick) -> None:
        self._readings[tick.partition] = tick.now, time.monotonic(), tick.running
        self._lost[tick.partition] = tick.lost

    def now(self, partition: int) -> int:
        """Milliseconds. It may lag, which is harmless for showing a clock."""
        then, read_at, running = self._readings[partition]
        if not running:
            return then
        return then + int(min(time.monotonic() - read_at, _LONGEST_GUESS) * 1000)

    def time_of_day(self, partition: int, moment: int) -> int:
        """When that clock will show that moment, in milliseconds since 1970, barring an outage."""
        return moment + self._lost[partition]

    async def checked_now(self, partition: int) -> int:
        """The time for a commit. One that lagged would start the next seat's clock in the past."""
        if time.monotonic() - self._readings[partition][1] > _LONGEST_GUESS:
            self.note(await self._store.read_clock(partition))
        return self.now(partition)
