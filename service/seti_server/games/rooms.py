"""The games that this replica has in hand."""

from collections import defaultdict

from seti_server.errors import StoreUnavailableError
from seti_server.games.room import House, Room

SWEEP_INTERVAL = 2.0


class Rooms:
    def __init__(self, house: House) -> None:
        self._house = house
        self._rooms: dict[str, Room] = {}

    def __getitem__(self, game_id: str) -> Room:
        room = self._rooms.get(game_id)
        if room is None:
            room = self._rooms[game_id] = Room(game_id, self._house)
        room.used = True
        return room

    def wake(self, game_id: str) -> None:
        if room := self._rooms.get(game_id):
            room.wake()

    async def recover_wakeups(self) -> None:
        """Wake the followed games that have changed, with one look at each partition."""
        followed = defaultdict(list)
        for room in self._rooms.values():
            if room.feeds:
                followed[room.partition].append(room)
        for partition, rooms in followed.items():
            try:
                newest = await self._house.store.commit_ids(partition, [r.game_id for r in rooms])
            except StoreUnavailableError:
                continue
            for room, commit_id in zip(rooms, newest, strict=True):
                if room.position and room.position.commit_id != commit_id:
                    room.wake()

    async def forget_idle(self) -> None:
        """Drop the rooms that nobody has needed since the last time."""
        for room in list(self._rooms.values()):
            if room.feeds or room.pins or room.lock.locked():
                room.used = True
            elif room.used:
                room.used = False
            else:
                del self._rooms[room.game_id]
                if room.watching and room.position and not room.position.over:
                    await self._house.store.unwatch(room.game_id)
