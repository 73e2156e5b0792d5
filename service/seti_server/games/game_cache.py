"""The games that this replica has in hand."""

from seti_server.games.live_game import GameServices, LiveGame
from seti_server.games.store import newest_commits

SWEEP_INTERVAL = 2.0


class GameCache:
    def __init__(self, services: GameServices) -> None:
        self._services = services
        self._cache: dict[str, LiveGame] = {}

    def __getitem__(self, game_id: str) -> LiveGame:
        live = self._cache.get(game_id)
        if live is None:
            live = self._cache[game_id] = LiveGame(game_id, self._services)
        live.used = True
        return live

    def wake(self, game_id: str) -> None:
        if live := self._cache.get(game_id):
            live.wake()

    async def recover_wakeups(self) -> None:
        """Wake the followed games that have changed."""
        followed = [game_id for game_id, live in self._cache.items() if live.feeds]
        for game_id, commit_id in (await newest_commits(self._services.store, followed)).items():
            live = self._cache.get(game_id)
            if live and live.position and live.position.commit_id != commit_id:
                live.wake()

    async def forget_idle(self) -> None:
        """Drop the games that nobody has needed since the last time."""
        for live in list(self._cache.values()):
            if live.feeds or live.pins or live.lock.locked():
                live.used = True
            elif live.used:
                live.used = False
            else:
                del self._cache[live.game_id]
                if live.watching and live.position and not live.position.over:
                    await self._services.store.unwatch(live.game_id)
