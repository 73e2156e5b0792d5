"""The seasons: which is current, when each began, and starting the next."""

from seti.v1.rating_service_pb2 import Season
from seti_server.damage import Damage
from seti_server.errors import invalid
from seti_server.logs import log
from seti_server.ratings.store import RatingStore
from seti_server.store.packing import pack


class Seasons:
    def __init__(self, store: RatingStore, damage: Damage) -> None:
        self._store = store
        self._damage = damage

    async def current(self) -> int:
        return await self._store.current_season()

    async def checked(self, number: int) -> int:
        """The season that a request means, in which zero is the current one; or a refusal."""
        current = await self.current()
        if number > current:
            raise invalid(f"There is no season {number} yet. The current one is {current}.")
        return number or current

    async def start(self, number: int) -> Season:
        """Start the season after the current one, or return it if it is the current one."""
        season = Season(number=number)
        season.start_time.GetCurrentTime()
        await self._store.start_season(number, pack(season))
        current = await self.current()
        if number != current or number == 1:
            raise invalid(
                f"The current season is {current}, so the next is {current + 1}, not {number}."
            )
        [started] = await self.down_from(number, 1)
        if started == season:
            log.info("season started", season=number)
        return started

    async def down_from(self, newest: int, count: int) -> list[Season]:
        seasons = {number: Season(number=number) for number in range(newest, 0, -1)[:count]}
        first = max(min(seasons), 2)
        for number, stored in enumerate(await self._store.season_starts(first, newest + 1), first):
            start = self._damage.read(Season, stored, lambda s: s.number, season=str(number))
            if start and number in seasons:
                seasons[number].start_time.CopyFrom(start.start_time)
            if start and number - 1 in seasons:
                seasons[number - 1].end_time.CopyFrom(start.start_time)
        return list(seasons.values())
