"""Everything that can be done to a game, by whom, on any replica."""

import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

import seti_engine as engine
from seti.v1.errors_pb2 import ERROR_REASON_GAME_OVER
from seti.v1.game_pb2 import AbortReason, Game, GameOrigin, GameStatus, SeatStatus
from seti.v1.game_service_pb2 import (
    Answer,
    Attach,
    PreviewActionsRequest,
    PreviewActionsResponse,
    Update,
    UpdateMode,
)
from seti.v1.player_service_pb2 import Account
from seti.v1.storage_pb2 import StoredGame
from seti_server.batches import in_batches
from seti_server.errors import RefusalError, can_wait, denied, invalid
from seti_server.games.answers import submit
from seti_server.games.event_batch import EventBatch
from seti_server.games.extras import Extras
from seti_server.games.feed import Feed, Receiver
from seti_server.games.game_cache import GameCache
from seti_server.games.ids import checked_game_id, game_not_found
from seti_server.games.live_game import Change, GameServices
from seti_server.games.open_game_limit import OpenGameLimit
from seti_server.games.pending_commit import PendingCommit
from seti_server.games.plans import GamePlan, planned_game
from seti_server.games.position import CommittedPosition
from seti_server.games.previews import preview
from seti_server.games.snapshots import OVER, own_seat, read_snapshot, seat_of, shown_to
from seti_server.games.store import Commit, newest_commits, partition_of
from seti_server.logs import log
from seti_server.players.erased import ErasedName, erase_from


class Games:
    """Games are returned as everyone may see them, unless a viewer is given."""

    def __init__(
        self, services: GameServices, cache: GameCache, limit: OpenGameLimit, start_timeout: float
    ) -> None:
        self._services = services
        self._cache = cache
        self._limit = limit
        self._start_timeout = start_timeout

    async def create(self, plan: GamePlan, game_id: str) -> Game:
        """Create the game, or return it if it exists, as the plan's creator sees it."""
        live, creator = self._cache[game_id], plan.creator
        if creator:
            self._services.moves.check_capacity()
        pending = PendingCommit(
            planned_game(plan, game_id), await self._services.clock.checked_now(live.partition)
        )
        patience = min(plan.start_within or self._start_timeout, self._start_timeout)
        pending.stored.deadline, pending.changed = pending.now + round(patience * 1000), True
        if creator and plan.creator_plays:
            try:
                pending.join(creator)
            except RefusalError:
                raise invalid(
                    "No seat is left for you. Leave one open, or only organise."
                ) from None
        pending.start_if_full()
        if creator:
            await self._limit.hold(creator.id, game_id)
        try:
            created = await self._cache[game_id].create(pending)
        except RefusalError:
            # A full store refuses even a repeat, whose game exists.
            if await self._services.store.load(game_id) is None:
                if creator:
                    await self._limit.release(creator.id, game_id)
                raise
            created = False
        stored = pending.stored if created else await self.stored(game_id)
        if creator and not created and stored.game.status in OVER:
            await self._limit.release(creator.id, game_id)
        return self.shown(stored, creator)

    async def stored(self, game_id: str) -> StoredGame:
        """The whole game, secrets and all."""
        game_id = checked_game_id(game_id)
        loaded = await self._services.store.load(game_id)
        if loaded is None:
            raise game_not_found(game_id)
        return read_snapshot(game_id, loaded.snapshot)

    def shown(self, stored: StoredGame, viewer: Account | None = None) -> Game:
        """The game, with whose turn it is. That is worked out on reading, at no cost to a move."""
        game = shown_to(stored, viewer)
        running = game.status == GameStatus.GAME_STATUS_RUNNING
        if running:
            game.seat_to_act = engine.to_act(stored.state)
        if game.status not in OVER and not (running and game.seats[game.seat_to_act].built_in_bot):
            deadline = self._services.clock.time_of_day(partition_of(game.id), stored.deadline)
            game.deadline.FromMilliseconds(deadline)
        return game

    async def commit_ids(self, game_ids: Iterable[str]) -> dict[str, bytes]:
        """Something for each game that changes whenever the game does, and is cheap to read."""
        return await newest_commits(self._services.store, game_ids)

    async def get(self, game_id: str, viewer: Account | None = None) -> Game:
        return self.shown(await self.stored(game_id), viewer)

    async def get_many(self, game_ids: Iterable[str]) -> list[Game]:
        """Those of the games that exist and can be read, in order."""
        return await readable_games(self.get, game_ids)

    async def open_games(self, player_id: str) -> list[str]:
        """The unfinished games that the player has joined or created."""
        return await self._limit.games_of(player_id)

    async def check_room(self, player: Account) -> None:
        """Refuse now if the player couldn't have another game."""
        self._services.moves.check_capacity()
        await self._limit.check(player.id)

    async def join(self, game_id: str, player: Account) -> Game:
        before = await self.stored(game_id)
        game = before.game
        # What can only be a repeat or a refusal is settled on this copy, and counts nothing.
        seat = seat_of(game, player.id)
        if game.status != GameStatus.GAME_STATUS_WAITING or (
            seat is not None and game.seats[seat].status != SeatStatus.SEAT_STATUS_INVITED
        ):
            PendingCommit(before, 0).join(player)
            return self.shown(before)
        matched = game.origin == GameOrigin.GAME_ORIGIN_QUEUE
        await self._limit.hold(player.id, game.id, limited=not matched)
        try:
            joined = await self.change(game.id, lambda pending, _: pending.join(player))
        except RefusalError:
            if player.id != game.creator_id:
                await self._limit.release(player.id, game.id)
            raise
        log.info("player joined", game=game.id, player=player.id)
        return joined

    async def leave(self, game_id: str, player: Account) -> Game:
        game = await self.change(game_id, lambda pending, _: pending.leave(player))
        await self.release(player, game)
        return game

    async def release(self, player: Account, game: Game) -> None:
        """Stop counting the game as one of the player's, if they have left it."""
        if player.id != game.creator_id and seat_of(game, player.id) is None:
            await self._limit.release(player.id, game.id)

    async def answer(
        self, game_id: str, player: Account, answer: Answer, waited: float
    ) -> tuple[int, bool]:
        """The version that the answer led to, and whether it is new. `game_id` has been checked.

        `waited` is how many seconds the replica has kept the player waiting already.
        """
        moves, metrics, started = self._services.moves, self._services.metrics, time.monotonic()
        arrived_at = started - waited - moves.stall()
        await moves.turn_of(player.id)
        version, new = await submit(self._cache[game_id], player.id, answer, arrived_at)
        if new:
            metrics.moves.inc()
            metrics.move_seconds.observe(time.monotonic() - started)
        return version, new

    async def resign(self, game_id: str, player: Account) -> Game:
        def resign(pending: PendingCommit, _: CommittedPosition) -> None:
            seat = own_seat(pending.game, player.id)
            pending.require_started()
            pending.put_out(seat, SeatStatus.SEAT_STATUS_RESIGNED)

        game = await self.change(game_id, resign)
        log.info("player resigned", game=game.id, player=player.id)
        return game

    async def forfeit(self, game_id: str, organiser: Account, seat: int) -> Game:
        def forfeit(pending: PendingCommit, _: CommittedPosition) -> None:
            game = pending.game
            if organiser.id != game.creator_id or seat_of(game, organiser.id) is not None:
                raise denied("Only a game's creator can forfeit a seat, and only without playing.")
            if seat >= len(game.seats):
                raise invalid(f"There is no seat {seat}. They are 0 to {len(game.seats) - 1}.")
            pending.put_out(seat, SeatStatus.SEAT_STATUS_FORFEITED)

        game = await self.change(game_id, forfeit)
        log.info("seat forfeited", game=game.id, player=game.seats[seat].player_id)
        return game

    async def cancel(self, game_id: str, creator: Account) -> Game:
        def cancel(pending: PendingCommit, _: CommittedPosition) -> None:
            game = pending.game
            if creator.id != game.creator_id:
                raise denied("Only a game's creator can abort it.")
            playing = seat_of(game, creator.id) is not None
            if playing and game.status == GameStatus.GAME_STATUS_RUNNING:
                raise denied("You can't abort a running game that you play in. Resign instead.")
            pending.abort(AbortReason.ABORT_REASON_CANCELLED)

        return await self.change(game_id, cancel)

    async def update(
        self, game_id: str, viewer: Account | None, after_version: int, extras: Extras
    ) -> Update:
        """The position from the viewer's seat, or else as a spectator sees it."""
        live = self._cache[checked_game_id(game_id)]
        position, events = await live.since(after_version)
        seat = seat_of(position.game, viewer.id) if viewer else None
        told, now = EventBatch(events).told_to(seat), self._services.clock.now(live.partition)
        update = position.update(seat, after_version, told, now, with_game=True, extras=extras)
        return Update.FromString(update)

    async def preview(
        self, game_id: str, player: Account, request: PreviewActionsRequest
    ) -> PreviewActionsResponse:
        """`game_id` has been checked."""
        live = self._cache[game_id]
        position = await live.refresh()
        return preview(position, player.id, request, self._services.clock.now(live.partition))

    @asynccontextmanager
    async def follow(
        self, attach: Attach, player: Account | None, receiver: Receiver
    ) -> AsyncIterator[str]:
        """Send the receiver the player's updates, or a spectator's. Yields the game's id."""
        game_id, seat = checked_game_id(attach.game_id), None
        if attach.mode not in UpdateMode.values():
            raise invalid(f"There is no update mode {attach.mode}. See UpdateMode.")
        extras = Extras.asked_by(attach)
        if player:
            seat = await self._show_up(game_id, player)
        feed = Feed(
            receiver,
            attach.after_version,
            player_id=player.id if player else "",
            seat=seat,
            decisions_only=attach.mode == UpdateMode.UPDATE_MODE_DECISIONS,
            extras=extras,
        )
        live = self._cache[game_id]
        await live.attach(feed)
        try:
            yield game_id
        finally:
            live.detach(feed)

    async def _show_up(self, game_id: str, player: Account) -> int:
        game = (await self.stored(game_id)).game
        seat = own_seat(game, player.id)
        if game.seats[seat].status == SeatStatus.SEAT_STATUS_INVITED and game.status not in OVER:
            try:
                await self.join(game_id, player)
            except RefusalError as refusal:
                # If it was aborted meanwhile, the first update says so.
                if refusal.reason != ERROR_REASON_GAME_OVER:
                    raise
        return seat

    async def erase(self, erased: ErasedName) -> set[str]:
        """Take the name out of every game in the store, and return the games that had it."""
        store, changed = self._services.store, set[str]()

        async def erase(game_id: str) -> None:
            # Not as a change, since the outbox would count an old game in the ratings again.
            while loaded := await store.load(game_id):
                try:
                    stored = read_snapshot(game_id, loaded.snapshot)
                except RefusalError as refusal:
                    if can_wait(refusal):
                        raise
                    return
                if not erase_from(stored.game, erased):
                    return
                stored.changed_revision = stored.game.revision = stored.game.revision + 1
                commit = Commit(loaded.commit_id, os.urandom(8), stored.SerializeToString())
                if await store.rewrite(game_id, commit):
                    changed.add(game_id)

        await in_batches(erase, await store.games_with(list(erased.keys)))
        return changed

    async def delete(self, game_id: str) -> None:
        """Remove a game that is over from the store, archived or not."""
        await self._services.store.delete(game_id, unarchived_too=True)

    async def change(self, game_id: str, change: Change) -> Game:
        position = await self._cache[checked_game_id(game_id)].change(change)
        return self.shown(position.stored)


async def readable_games(
    get: Callable[[str], Awaitable[Game]], game_ids: Iterable[str]
) -> list[Game]:
    async def read(game_id: str) -> Game | None:
        with suppress(RefusalError):
            return await get(game_id)
        return None

    return [game for game in await in_batches(read, game_ids) if game]
