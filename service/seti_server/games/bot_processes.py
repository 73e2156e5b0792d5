"""The processes in which built-in bots think, shared fairly between players.

Each kind of bot has processes of its own, so a quick bot never waits behind a slow one. In each,
players take turns, one decision at a time, however many games they have.
"""

import time
import zlib
from contextlib import AbstractAsyncContextManager

from seti_server.fair_lock import FairLock
from seti_server.remote_function import RemoteFunction

# Named, not imported: the service depends on no client.
_WORKER = "seti_bots.worker"
# Seconds. One decision takes far less.
STUCK_AFTER = 10
# By how long they think. The other bots, and any that is unknown, are of the quickest kind, 0.
_KINDS = {"greedy": 1, "search": 2, "hard": 2}


class BuiltInBotProcess:
    def __init__(self) -> None:
        self._choose = RemoteFunction(_WORKER)
        self._for_the_queue, self._for_creators = FairLock(), FairLock()
        self._asked_at: list[float] = []

    @property
    def stuck(self) -> bool:
        return bool(self._asked_at) and time.monotonic() - self._asked_at[0] > STUCK_AFTER

    def turn_of(self, player_id: str, *, from_queue: bool) -> AbstractAsyncContextManager[None]:
        """The queue's games get every other turn, however many accounts create games."""
        return (self._for_the_queue if from_queue else self._for_creators).held_for(player_id)

    async def choose(self, game_id: str, bot: str, game_seed: bytes, update: bytes) -> int:
        self._asked_at.append(time.monotonic())
        try:
            index: int = await self._choose.call(game_id, bot, game_seed, update)
        finally:
            del self._asked_at[0]
        return index

    async def close(self) -> None:
        await self._choose.close()


class BotProcesses:
    def __init__(self, per_kind: int) -> None:
        kinds = {0, *_KINDS.values()}
        self._by_kind = {kind: [BuiltInBotProcess() for _ in range(per_kind)] for kind in kinds}

    def of(self, game_id: str, bot: str) -> BuiltInBotProcess:
        """Always the same, since a bot keeps its plan there. An unknown bot fails in any."""
        processes = self._by_kind[_KINDS.get(bot, 0)]
        return processes[zlib.crc32(game_id.encode()) % len(processes)]

    async def close(self) -> None:
        for processes in self._by_kind.values():
            for process in processes:
                await process.close()
