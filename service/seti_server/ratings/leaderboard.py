"""The ladder as the public sees it: without players who are banned or unreadable.

A player who has expired leaves the current season, and stays in past ones.
"""

import asyncio
from itertools import compress

from seti.v1.rating_service_pb2 import Profile
from seti_server.damage import Damage
from seti_server.errors import can_wait
from seti_server.players.players import Players
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.seasons import Seasons

_SWEPT_AT_ONCE = 100


class Leaderboard:
    def __init__(self, players: Players, ladder: Ladder, seasons: Seasons, damage: Damage) -> None:
        self._players = players
        self._ladder = ladder
        self._seasons = seasons
        self._damage = damage
        self._swept_to = ""

    async def page(self, season: int, after: str, count: int) -> tuple[list[Profile], str]:
        """Profiles, best first, and the key to go on from (empty at the end)."""
        profiles, last = await self._ladder.page(season, after, count)
        shown = await asyncio.gather(*(self._is_shown(season, profile) for profile in profiles))
        return list(compress(profiles, shown)), last

    async def sweep(self) -> None:
        """Read the next page, so that the ratings of expired players go even if nobody looks."""
        season = await self._seasons.current()
        _, self._swept_to = await self.page(season, self._swept_to, _SWEPT_AT_ONCE)

    async def _is_shown(self, season: int, profile: Profile) -> bool:
        try:
            account = await self._players.get(profile.player_id)
        except Exception as error:
            # The player may be banned, so is left out; and may be mended, so keeps the rating.
            if not can_wait(error):
                self._damage.report("StoredPlayer", player=profile.player_id, cause=str(error))
            return False
        if account:
            return not account.banned
        if season < await self._seasons.current():
            return True
        await self._ladder.remove(season, profile.player_id)
        return False
