"""Each player's latest finished games, fed by the games' outbox."""

from itertools import islice

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, SEAT_STATUS_FORFEITED, Game
from seti.v1.rating_service_pb2 import PastGame, PastSeat
from seti_server.damage import Damage
from seti_server.errors import RefusalError
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.walkovers import won_by_walkover
from seti_server.settings import Settings
from seti_server.store.packing import pack
from seti_server.store.sorted_lists import SortedLists


class History:
    def __init__(
        self, lists: SortedLists, ladder: Ladder, settings: Settings, damage: Damage
    ) -> None:
        self._lists = lists
        self._ladder = ladder
        self._settings = settings
        self._damage = damage

    async def follow(self, game: Game) -> None:
        """Count a finished game in the ratings, if it is rated, and in its players' histories."""
        if game.status != GAME_STATUS_FINISHED:
            return
        ratings = await self._ladder.count(game) if game.rated else None
        past = _summary(game)
        key = f"{game.end_time.ToMicroseconds():017}:{game.id}"
        for number, seat in enumerate(game.seats):
            # An organiser can forfeit a player who never accepted, and so could forge a history.
            if not seat.player_id or (seat.reserved and seat.status == SEAT_STATUS_FORFEITED):
                continue
            past.seat, past.walkover = number, won_by_walkover(game, number)
            if ratings:
                past.rating_before.CopyFrom(ratings.before[number])
                past.rating_after.CopyFrom(ratings.after[number])
            await self._lists.put(
                _list_name(seat.player_id),
                key,
                pack(past),
                keep=self._settings.history_length,
                lifetime=self._settings.player_retention,
            )

    async def page(
        self, player_id: str, below: str, count: int, *, unlisted: bool
    ) -> tuple[list[PastGame], str]:
        """Past games, newest first, and the key to go on from (empty at the end)."""
        # A key holds its game's id, so a page must not end on a game that the reader can't see.
        entries = await self._lists.page(
            _list_name(player_id), below, self._settings.history_length
        )
        games = ((key, self._read(player_id, value)) for key, value in entries)
        visible = ((key, game) for key, game in games if game and (unlisted or game.listed))
        shown = list(islice(visible, count + 1))
        last = shown[count - 1][0] if len(shown) > count else ""
        return [game for _, game in shown[:count]], last

    def _read(self, player_id: str, stored: bytes) -> PastGame | None:
        try:
            return self._damage.read(
                PastGame, stored, lambda game: game.seat < len(game.seats), player=player_id
            )
        except RefusalError:
            # Only a newer replica can read it.
            return None


def _list_name(player_id: str) -> str:
    return f"history:{player_id}"


def _summary(game: Game) -> PastGame:
    return PastGame(
        game_id=game.id,
        end_time=game.end_time,
        origin=game.origin,
        listed=game.listed,
        seats=[
            PastSeat(
                name=seat.name,
                built_in_bot=seat.built_in_bot,
                status=seat.status,
                score=result.score,
                rank=result.rank,
            )
            for seat, result in zip(game.seats, game.results, strict=True)
        ],
    )
