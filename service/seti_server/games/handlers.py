"""GameService."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import grpc

import seti_engine as engine
from seti.v1 import game_service_pb2 as api
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameOrigin
from seti.v1.player_service_pb2 import Account
from seti_server.archive.read_through import ReadThrough
from seti_server.competitions.visibility import Visibility
from seti_server.errors import (
    RefusalError,
    StoreUnavailableError,
    internal_fault,
    invalid,
    unavailable,
)
from seti_server.games.extras import Extras, checked_language
from seti_server.games.games import Games
from seti_server.games.ids import checked_game_id, requested_game_id
from seti_server.games.plans import GamePlan, checked_revision, checked_settings
from seti_server.games.previews import preview_cost
from seti_server.games.snapshots import own_seat
from seti_server.games.stream_writer import StreamWriter
from seti_server.limits import RateLimit
from seti_server.logs import log
from seti_server.metrics import Metrics
from seti_server.players.players import Players
from seti_server.rpc.binding import count_refusal, parse
from seti_server.rpc.calls import Access, Call, access, anonymous, costly
from seti_text import catalog_in
from seti_text.language import using

_ATTACH_WITHIN = 60
# These refuse one answer. Any other reason ends the stream.
_STREAM_GOES_ON = (
    ErrorReason.ERROR_REASON_INVALID_REQUEST,
    ErrorReason.ERROR_REASON_GAME_NOT_STARTED,
    ErrorReason.ERROR_REASON_GAME_OVER,
    ErrorReason.ERROR_REASON_NOT_YOUR_TURN,
    ErrorReason.ERROR_REASON_STALE_VERSION,
    ErrorReason.ERROR_REASON_VERSION_AHEAD,
    ErrorReason.ERROR_REASON_ILLEGAL_ACTION,
    ErrorReason.ERROR_REASON_SEAT_OUT,
)


class GameHandlers:
    def __init__(
        self,
        games: Games,
        finished: ReadThrough,
        players: Players,
        visibility: Visibility,
        calls: RateLimit,
        metrics: Metrics,
        rules_revision: int,
    ) -> None:
        self._games = games
        self._finished = finished
        self._players = players
        self._visibility = visibility
        self._calls = calls
        self._metrics = metrics
        self._rules_revision = rules_revision

    @costly
    async def CreateGame(
        self, request: api.CreateGameRequest, call: Call
    ) -> api.CreateGameResponse:
        me = call.player
        game_id = requested_game_id(me.id, request.request_id)
        alone = 1 if request.settings.rules.solo else 0
        request.settings.players = request.settings.players or len(request.seats) or alone
        settings = checked_settings(request.settings)
        if request.seats and len(request.seats) != settings.players:
            raise invalid(f"Give {settings.players} seats or none, not {len(request.seats)}.")
        seats = [await self._occupant(seat) for seat in request.seats] or [None] * settings.players
        named = {seat.id for seat in seats if isinstance(seat, Account)}
        if request.organise_only and me.id in named:
            raise invalid("You only organise, yet a seat is reserved for you. Drop one of the two.")
        invites = bool(named - {me.id})
        plan = GamePlan(
            settings=settings,
            seats=seats,
            origin=GameOrigin.GAME_ORIGIN_INVITATION if invites else GameOrigin.GAME_ORIGIN_LOBBY,
            creator=me,
            rules_revision=checked_revision(settings.rules, self._rules_revision),
            creator_plays=not request.organise_only,
            listed=request.listed,
            start_within=request.start_within_ms / 1000 or None,
        )
        return api.CreateGameResponse(game=await self._games.create(plan, game_id))

    @costly
    async def JoinGame(self, request: api.JoinGameRequest, call: Call) -> api.JoinGameResponse:
        game = await self._games.join(_game(request.game_id, call), call.player)
        return api.JoinGameResponse(game=game, seat=own_seat(game, call.player.id))

    @costly
    async def LeaveGame(self, request: api.LeaveGameRequest, call: Call) -> api.LeaveGameResponse:
        game = await self._games.leave(_game(request.game_id, call), call.player)
        await self._visibility.check(game, call.player)
        return api.LeaveGameResponse(game=game)

    @anonymous
    async def GetGame(self, request: api.GetGameRequest, call: Call) -> api.GetGameResponse:
        game = await self._finished.get(_game(request.game_id, call), call.viewer)
        await self._visibility.check(game, call.viewer)
        return api.GetGameResponse(game=game)

    @access(Access.SEAT)
    async def Play(self, call: Call) -> None:
        try:
            async with asyncio.timeout(_ATTACH_WITHIN):
                first = await _read(call)
        except TimeoutError:
            first = None
        if first is None or not first.HasField("attach"):
            raise invalid("The first message on the play stream must be `attach`.")
        async with self._following(first.attach, call.player, call) as writer:
            with using(checked_language(first.attach.language)):
                reading = asyncio.create_task(self._take_answers(call, writer))
            try:
                await writer.run()
            finally:
                reading.cancel()

    @access(Access.SEAT)
    async def FollowGame(self, request: api.FollowGameRequest, call: Call) -> None:
        async with self._following(request.attach, call.player, call) as writer:
            await writer.run()

    @anonymous
    async def WatchGame(self, request: api.WatchGameRequest, call: Call) -> None:
        game = await self._games.get(_game(request.game_id, call))
        await self._visibility.check(game, call.viewer)
        attach = api.Attach(
            game_id=request.game_id,
            after_version=request.after_version,
            include_labels=request.include_labels,
            include_facts=request.include_facts,
            include_position_text=request.include_position_text,
            language=request.language,
        )
        async with self._following(attach, None, call) as writer:
            await writer.run()

    @access(Access.SEAT)
    async def GetUpdate(self, request: api.GetUpdateRequest, call: Call) -> api.GetUpdateResponse:
        update = await self._games.update(
            _game(request.game_id, call),
            call.player,
            request.after_version,
            Extras.asked_by(request),
        )
        await self._visibility.check(update.game, call.player)
        return api.GetUpdateResponse(update=update)

    @access(Access.SEAT)
    async def SubmitAction(
        self, request: api.SubmitActionRequest, call: Call
    ) -> api.SubmitActionResponse:
        game_id, answer = _game(request.game_id, call), request.answer
        with using(checked_language(request.language)):
            version, _ = await self._games.answer(game_id, call.player, answer, call.waited)
        accepted = api.Accepted(answered_version=answer.version, version=version)
        return api.SubmitActionResponse(accepted=accepted)

    @access(Access.SEAT)
    async def PreviewActions(
        self, request: api.PreviewActionsRequest, call: Call
    ) -> api.PreviewActionsResponse:
        self._calls.overdraw(call.client, preview_cost(request))
        with using(checked_language(request.language)):
            return await self._games.preview(_game(request.game_id, call), call.player, request)

    @costly
    @access(Access.SEAT)
    async def Resign(self, request: api.ResignRequest, call: Call) -> api.ResignResponse:
        game = await self._games.resign(_game(request.game_id, call), call.player)
        return api.ResignResponse(game=game)

    @costly
    async def ForfeitSeat(
        self, request: api.ForfeitSeatRequest, call: Call
    ) -> api.ForfeitSeatResponse:
        game = await self._games.forfeit(_game(request.game_id, call), call.player, request.seat)
        return api.ForfeitSeatResponse(game=game)

    @costly
    async def AbortGame(self, request: api.AbortGameRequest, call: Call) -> api.AbortGameResponse:
        game = await self._games.cancel(_game(request.game_id, call), call.player)
        return api.AbortGameResponse(game=game)

    @anonymous
    async def GetRecord(self, request: api.GetRecordRequest, call: Call) -> api.GetRecordResponse:
        stored = await self._finished.stored(_game(request.game_id, call))
        await self._visibility.check(stored.game, call.viewer, record=True)
        record = await self._finished.record(stored, call.viewer, call.client)
        return api.GetRecordResponse(record=record)

    @anonymous
    async def GetCatalog(
        self, request: api.GetCatalogRequest, call: Call
    ) -> api.GetCatalogResponse:
        revision = request.rules_revision or self._rules_revision
        if revision > engine.RULES_REVISION:
            raise invalid(
                f"This server knows revisions 1 to {engine.RULES_REVISION} of the rules, "
                f"not {revision}."
            )
        catalog = catalog_in(checked_language(request.language), revision)
        return api.GetCatalogResponse(catalog=catalog)

    @asynccontextmanager
    async def _following(
        self, attach: api.Attach, player: Account | None, call: Call
    ) -> AsyncIterator[StreamWriter]:
        _game(attach.game_id, call)
        with closing(StreamWriter(call, self._calls)) as writer:
            async with self._games.follow(attach, player, writer):
                yield writer

    async def _occupant(self, seat: api.SeatRequest) -> Account | str | None:
        if seat.HasField("player_name"):
            return await self._players.named(seat.player_name)
        return seat.built_in_bot if seat.HasField("built_in_bot") else None

    async def _take_answers(self, call: Call, writer: StreamWriter) -> None:
        """A client that stops sending still gets its updates."""
        try:
            while (request := await _read(call)) is not None:
                writer.expect_reply()
                await self._reply(request, call, writer)
        except RefusalError as refusal:
            call.end(refusal)
        except StoreUnavailableError:
            call.end(unavailable())
        except grpc.aio.InternalError:
            return
        except Exception:
            self._metrics.faults.inc()
            log.exception("answer failed", game=call.game_id, player=call.player.id)
            call.end(internal_fault())

    async def _reply(self, request: api.PlayRequest, call: Call, writer: StreamWriter) -> None:
        answer = request.answer
        try:
            if not request.HasField("answer"):
                raise invalid("After `attach`, every message on the play stream is an `answer`.")
            waited, call.waited = call.waited, 0
            version, new = await self._games.answer(call.game_id, call.player, answer, waited)
        except RefusalError as refusal:
            if refusal.reason not in _STREAM_GOES_ON:
                raise
            count_refusal(refusal, call, "Play", self._metrics)
            self._calls.take(call.client)
            writer.refuse(answer.version, refusal)
            return
        # The game itself paces real moves, so only repeats and refusals count as calls.
        if not new:
            self._calls.take(call.client)
        writer.accept(answer.version, version)


def _game(game_id: str, call: Call) -> str:
    call.game_id = checked_game_id(game_id)
    return call.game_id


async def _read(call: Call) -> api.PlayRequest | None:
    data = await call.context.read()
    return parse(api.PlayRequest, data) if isinstance(data, bytes) else None
