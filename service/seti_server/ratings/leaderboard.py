"""The ladder as the public sees it: without players who are banned, gone or unreadable."""

import asyncio
from itertools import compress

from seti.v1.rating_service_pb2 import Profile
from seti_server.damage import Damage
from seti_server.errors import can_wait
from seti_server.players.players import Players
from seti_server.ratings.ladder import Ladder

_SWEPT_AT_ONCE = 100


class Leaderboard:
    def __init__(self, players: Players, ladder: Ladder, damage: Damage) -> None:
        self._players = players
        self._ladder = ladder
        self._damage = damage
        self._swept_to = ""

    async def page(self, after: str, count: int) -> tuple[list[Profile], str]:
        """Profiles, best first, and the key to go on from (empty at the end)."""
        profiles, last = await self._ladder.page(after, count)
        shown = await asyncio.gather(*map(self._is_shown, profiles))
        return list(compress(profiles, shown)), last

    async def sweep(self) -> None:
        """Read the next page, so that the ratings of expired players go even if nobody looks."""
        _, self._swept_to = await self.page(self._swept_to, _SWEPT_AT_ONCE)

    async def _is_shown(self, profile: Profile) -> bool:
        try:
            account = await self._players.get(profile.player_id)
        except Exception as error:
            # The player may be banned, so is left out; and may be mended, so keeps the rating.
            if not can_wait(error):
                self._damage.report("StoredPlayer", player=profile.player_id, cause=str(error))
            return False
        if account is None:
            await self._ladder.forget(profile)
        return account is not None and not account.banned
