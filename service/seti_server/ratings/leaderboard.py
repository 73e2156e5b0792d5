"""The ladder as the public sees it: without players who are banned, or no longer kept."""

import asyncio

from seti.v1.rating_service_pb2 import Profile
from seti_server.players.players import Players
from seti_server.ratings.ladder import Ladder

_SWEPT_AT_ONCE = 100


class Leaderboard:
    def __init__(self, players: Players, ladder: Ladder) -> None:
        self._players = players
        self._ladder = ladder
        self._swept_to = ""

    async def page(self, after: str, count: int) -> tuple[list[Profile], str]:
        """Profiles, best first, and the key to go on from (empty at the end)."""
        profiles, last = await self._ladder.page(after, count)
        accounts = await asyncio.gather(*(self._players.get(p.player_id) for p in profiles))
        shown = []
        for profile, account in zip(profiles, accounts, strict=True):
            if account is None:
                await self._ladder.forget(profile)
            elif not account.banned:
                shown.append(profile)
        return shown, last

    async def sweep(self) -> None:
        """Read the next page, so that the ratings of expired players go even if nobody looks."""
        _, self._swept_to = await self.page(self._swept_to, _SWEPT_AT_ONCE)
