"""Each player's latest finished games, fed by the games' outbox. The archive has the older ones."""

from itertools import islice
from typing import TYPE_CHECKING

from seti.v1.game_pb2 import GAME_STATUS_FINISHED, Game
from seti.v1.matchmaking_storage_pb2 import StoredRatedGame
from seti.v1.rating_service_pb2 import PastGame, PastSeat
from seti_server.batches import in_batches
from seti_server.damage import Damage
from seti_server.errors import RefusalError, StoreUnavailableError
from seti_server.games.ended_keys import ended_key
from seti_server.games.snapshots import seats_in_histories
from seti_server.players.erased import ERASED_NAME, ErasedName
from seti_server.ratings.ladder import Ladder
from seti_server.ratings.walkovers import won_by_walkover
from seti_server.settings import LONGEST_HISTORY, Settings
from seti_server.store.packing import pack
from seti_server.store.sorted_lists import SortedLists

if TYPE_CHECKING:
    from seti_server.archive.archive import Archive


class History:
    def __init__(
        self,
        lists: SortedLists,
        ladder: Ladder,
        archive: "Archive | None",
        settings: Settings,
        damage: Damage,
    ) -> None:
        self._lists = lists
        self._ladder = ladder
        self._archive = archive
        self._settings = settings
        self._damage = damage

    async def follow(self, game: Game) -> None:
        """Count a finished game in the ratings, if it is rated, and in its players' histories."""
        if game.status != GAME_STATUS_FINISHED:
            return
        ratings = await self._ladder.count(game) if game.rated else StoredRatedGame()
        for player_id, seat in seats_in_histories(game).items():
            await self._lists.put(
                _list_name(player_id),
                ended_key(game),
                pack(_past_game(game, seat, ratings)),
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
        if self._archive and len(shown) <= count:
            oldest = entries[-1][0] if entries else below
            try:
                older = await self._archive.history(
                    player_id, oldest, count + 1 - len(shown), unlisted=unlisted
                )
            except StoreUnavailableError:
                if await self._has_dropped_games(player_id):
                    if not shown:
                        raise
                    return [game for _, game in shown], shown[-1][0]
            else:
                shown += [(key, _past_game(*played)) for key, played in older]
        last = shown[count - 1][0] if len(shown) > count else ""
        return [game for _, game in shown[:count]], last

    async def erase(self, erased: ErasedName) -> None:
        """A past game has names but no ids, so every history is read."""

        async def erase_in(name: str) -> None:
            for key, value in await self._lists.page(name, "", LONGEST_HISTORY):
                game = self._read(name.removeprefix(_list_name("")), value) or PastGame()
                if seats := [seat for seat in game.seats if erased.covers_name(seat.name)]:
                    for seat in seats:
                        seat.name = seat.name if seat.built_in_bot else ERASED_NAME
                    await self._lists.put(name, key, pack(game))

        await in_batches(erase_in, await self._lists.names(_list_name("")))

    async def _has_dropped_games(self, player_id: str) -> bool:
        most = self._settings.history_length
        return len(await self._lists.page(_list_name(player_id), "", most)) == most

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


def _past_game(game: Game, own_seat: int, ratings: StoredRatedGame) -> PastGame:
    return PastGame(
        seat=own_seat,
        walkover=won_by_walkover(game, own_seat),
        rating_before=ratings.before[own_seat] if ratings.before else None,
        rating_after=ratings.after[own_seat] if ratings.after else None,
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
