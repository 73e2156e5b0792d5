"""What the operator can do to games."""

from collections.abc import Iterable
from contextlib import suppress

from seti.v1.game_pb2 import (
    ABORT_REASON_OPERATOR,
    GAME_STATUS_WAITING,
    SEAT_STATUS_FORFEITED,
    Game,
)
from seti.v1.player_service_pb2 import Account
from seti_server.archive.access import ArchiveAccess
from seti_server.archive.read_through import ReadThrough
from seti_server.batches import in_batches
from seti_server.errors import RefusalError
from seti_server.games.games import Games
from seti_server.games.kept_games import KeptGames
from seti_server.games.pending_commit import PendingCommit
from seti_server.games.snapshots import OVER, players_in, seat_of
from seti_server.logs import log

# A key of the list of a player's games begins with the part of the list that it is in.
_OPEN, _KEPT = "open/", "kept/"


class Moderation:
    def __init__(
        self, games: Games, kept: KeptGames, finished: ReadThrough, archive: ArchiveAccess
    ) -> None:
        self._games = games
        self._kept = kept
        self._finished = finished
        self._archive = archive

    async def abort(self, game_id: str) -> Game:
        return await self._games.change(
            game_id, lambda pending, _: pending.abort(ABORT_REASON_OPERATOR)
        )

    async def page(self, player: Account, after: str, count: int) -> tuple[list[Game], str]:
        """Unfinished games, then ended ones, newest first; and the key to go on from, if any."""
        keys: list[str] = []
        if not after.startswith(_KEPT):
            open_keys = (_OPEN + game_id for game_id in await self._games.open_games(player.id))
            keys = sorted(key for key in open_keys if key > after)[: count + 1]
        below = after.removeprefix(_KEPT) if after.startswith(_KEPT) else ""
        if room := count + 1 - len(keys):
            kept = set(await self._kept.keys(player.id, below, room))
            if archive := self._archive.archive:
                kept.update(await archive.keys_kept_for(player.id, below, room))
            keys += [_KEPT + key for key in sorted(kept, reverse=True)[:room]]
        ids = (key.partition("/")[2].rpartition(":")[2] for key in keys[:count])
        # A game that has just ended may be in both parts.
        games = await self._finished.get_many(dict.fromkeys(ids))
        return games, keys[count - 1] if len(keys) > count else ""

    async def stop_bots_of(self, player: Account) -> None:
        """Abort the player's games in which built-in bots would play on for nobody else."""
        games = await self._games.get_many(await self._games.open_games(player.id))
        await self._end_each(player, (g.id for g in games if _has_bots_only_for(player, g)))

    async def end_games_of(self, player: Account) -> int:
        """Take the player out of all their unfinished games, and say how many those were."""
        return await self._end_each(player, await self._games.open_games(player.id))

    async def purge_games_of(self, player: Account) -> tuple[int, int, int]:
        """End and delete their games. How many were ended, deleted, and left to other players."""
        archive = await self._archive.for_operator()
        open_games = await self._games.open_games(player.id)
        ended = await self._end_each(player, open_games)
        # The outbox may not have got to them yet.
        await in_batches(self._kept.follow, await self._games.get_many(open_games))
        # The archive comes first: from then on it takes none of these games that are on their way.
        unarchived, shared = await archive.purge(player.id) if archive else (set[str](), set[str]())
        deleted, left = await self._kept.purge(player.id)
        await in_batches(self._games.delete, unarchived - deleted)
        deleted, left = deleted - shared | unarchived, left - unarchived | shared
        log.info("games purged", player=player.id, deleted=len(deleted))
        return ended, len(deleted), len(left)

    async def _end_each(self, player: Account, game_ids: Iterable[str]) -> int:
        async def end(game_id: str) -> bool:
            changed = False

            def change(pending: PendingCommit, _: object) -> None:
                nonlocal changed
                _take_out(player, pending)
                changed = pending.touched

            # A game that is gone, or can't be read, is passed over.
            with suppress(RefusalError):
                await self._games.release(player, await self._games.change(game_id, change))
            return changed

        return sum(await in_batches(end, game_ids))


def _has_bots_only_for(player: Account, game: Game) -> bool:
    people = {game.creator_id, *players_in(game)} - {"", player.id}
    return not people and any(seat.built_in_bot for seat in game.seats)


def _take_out(player: Account, pending: PendingCommit) -> None:
    """Abort a game that is the player's own. Other people's games go on without them."""
    game = pending.game
    seat = seat_of(game, player.id)
    if game.status in OVER or (seat is None and game.creator_id != player.id):
        return
    if game.creator_id == player.id:
        pending.abort(ABORT_REASON_OPERATOR)
    elif game.status == GAME_STATUS_WAITING:
        pending.leave(player)
    elif _has_bots_only_for(player, game):
        pending.abort(ABORT_REASON_OPERATOR)
    elif seat is not None:
        pending.put_out(seat, SEAT_STATUS_FORFEITED)
