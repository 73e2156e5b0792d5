"""The public services in front of a scenario. Every way to a table leads to its one game."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import grpc
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor import MethodDescriptor

from seti.v1 import game_service_pb2 as games
from seti.v1 import lobby_service_pb2 as lobby
from seti.v1 import matchmaking_service_pb2 as queue
from seti.v1 import player_service_pb2 as players
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import Game, GameOrigin
from seti_cli.check_client.sample_positions import SEAT
from seti_cli.check_client.scenario import OpenStream, Scenario
from seti_cli.check_client.simulated_game import HOST, PLAYER_ID
from seti_server.errors import RefusalError
from seti_server.games.extras import checked_language
from seti_server.rpc.reflection import add_reflection
from seti_server.rpc.trailers import trailers_for
from seti_text import catalog_in

_SERVICES = ("PlayerService", "GameService", "MatchmakingService", "LobbyService")
_ANONYMOUS = ("RegisterPlayer", "GetGame", "GetCatalog", "ListGames")
_HEARTBEAT = games.Heartbeat(interval_ms=20_000)


@asynccontextmanager
async def serve(scenario: Scenario) -> AsyncIterator[str]:
    """Serve the scenario on a free loopback port, and give its address."""
    server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
    calls = _Calls(scenario)
    names = [f"seti.v1.{name}" for name in _SERVICES]
    for name in names:
        methods = descriptor_pool.Default().FindServiceByName(name).methods
        handlers = {method.name: _handler(calls, method) for method in methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
    add_reflection(server, names)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        await server.stop(None)


class _Calls:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.token = secrets.token_urlsafe(24)

    def RegisterPlayer(self, request: players.RegisterPlayerRequest) -> object:
        self.scenario.table.name = request.name
        if not self.scenario.joined:
            self.scenario.expect("look for a game")
        return players.RegisterPlayerResponse(player=self._account(), token=self.token)

    def GetPlayer(self, request: players.GetPlayerRequest) -> object:
        is_host = request.name.strip().casefold() == HOST
        player = players.Account(id=HOST, name=HOST) if is_host else self._account()
        return players.GetPlayerResponse(player=player)

    def GetCatalog(self, request: games.GetCatalogRequest) -> object:
        return games.GetCatalogResponse(catalog=catalog_in(checked_language(request.language)))

    def ListGames(self, _: object) -> object:
        return lobby.ListGamesResponse(games=[self._offer()])

    def GetGame(self, request: games.GetGameRequest) -> object:
        self.scenario.find(request.game_id)
        return games.GetGameResponse(game=self._offer())

    def CreateGame(self, _: object) -> object:
        self.scenario.joined = True
        return games.CreateGameResponse(game=self._offer())

    def JoinGame(self, request: games.JoinGameRequest) -> object:
        self.scenario.find(request.game_id)
        self.scenario.joined = True
        return games.JoinGameResponse(game=self._offer(), seat=SEAT)

    def CancelTicket(self, _: object) -> object:
        return queue.CancelTicketResponse()

    def Resign(self, _: object) -> object:
        self.scenario.fail(f"asked to {self.scenario.awaited}, it resigned")
        return games.ResignResponse(game=self.scenario.table.game())

    def GetUpdate(self, request: games.GetUpdateRequest) -> object:
        attach = games.Attach(
            game_id=request.game_id,
            after_version=request.after_version,
            include_labels=request.include_labels,
            include_facts=request.include_facts,
            include_position_text=request.include_position_text,
            language=request.language,
        )
        return games.GetUpdateResponse(update=self.scenario.poll(attach))

    def SubmitAction(self, request: games.SubmitActionRequest) -> object:
        self.scenario.find(request.game_id)
        verdict = self.scenario.answer(request.answer)
        self.scenario.show_all()
        if verdict.HasField("refused"):
            error = verdict.refused.error
            raise RefusalError(error.reason, error.message)
        return games.SubmitActionResponse(accepted=verdict.accepted)

    async def Queue(self, _: object) -> AsyncIterator[object]:
        waiting = queue.QueueResponse(waiting=queue.QueueStatus(heartbeat=_HEARTBEAT))
        yield waiting
        while self.scenario.joined:
            await asyncio.sleep(_HEARTBEAT.interval_ms / 1000)
            yield waiting
        game = self._offer()
        game.origin, game.creator_id, game.creator_name = GameOrigin.GAME_ORIGIN_QUEUE, "", ""
        yield queue.QueueResponse(matched=game)

    async def WatchInbox(self, _: object) -> AsyncIterator[object]:
        state = lobby.INBOX_STATE_PLAYING if self.scenario.joined else lobby.INBOX_STATE_INVITED
        entries = [lobby.InboxEntry(state=state, game=self._offer(), seat=SEAT)]
        yield lobby.WatchInboxResponse(
            current=lobby.InboxEntries(entries=[] if self.scenario.table.over else entries)
        )
        while True:
            await asyncio.sleep(_HEARTBEAT.interval_ms / 1000)
            yield lobby.WatchInboxResponse(heartbeat=_HEARTBEAT)

    async def FollowGame(self, request: games.FollowGameRequest) -> AsyncIterator[object]:
        async for response in self._send(self.scenario.attach(request.attach)):
            # The two messages share their field numbers, and this keeps unknown fields too.
            yield games.FollowGameResponse.FromString(response.SerializeToString())

    async def Play(self, requests: AsyncIterator[games.PlayRequest]) -> AsyncIterator[object]:
        requests = aiter(requests)
        first = await anext(requests, games.PlayRequest())
        if not first.HasField("attach"):
            self.scenario.fail("its first message on Play was not attach")
            reason = ErrorReason.ERROR_REASON_INVALID_REQUEST
            raise RefusalError(reason, "send attach first.")
        stream = self.scenario.attach(first.attach)
        listening = asyncio.create_task(self._listen(requests, stream))
        try:
            async for response in self._send(stream):
                yield response
        finally:
            listening.cancel()

    async def _listen(self, requests: AsyncIterator[games.PlayRequest], stream: OpenStream) -> None:
        async for request in requests:
            if not request.HasField("answer"):
                self.scenario.fail("it sent something other than an answer after attaching")
            try:
                self.scenario.reply(stream, self.scenario.answer(request.answer))
            except RefusalError:
                return
            self.scenario.show_all()

    async def _send(self, stream: OpenStream) -> AsyncIterator[games.PlayResponse]:
        try:
            while True:
                try:
                    item = await asyncio.wait_for(
                        stream.outgoing.get(), _HEARTBEAT.interval_ms / 1000
                    )
                except TimeoutError:
                    item = games.PlayResponse(heartbeat=_HEARTBEAT)
                if item is None:
                    return
                if isinstance(item, RefusalError):
                    raise item
                yield item
        finally:
            if stream in self.scenario.streams:
                self.scenario.streams.remove(stream)

    def _account(self) -> players.Account:
        return players.Account(id=PLAYER_ID, name=self.scenario.table.name)

    def _offer(self) -> Game:
        if self.scenario.awaited == "look for a game":
            self.scenario.expect("attach to its game")
        return self.scenario.table.game(self.scenario.joined)


def _handler(calls: _Calls, method: MethodDescriptor) -> "grpc.RpcMethodHandler[Any, Any]":
    work: Callable[[Any], Any] | None = getattr(calls, method.name, None)

    async def admit(context: Any) -> Callable[[Any], Any]:
        if work is None:
            await context.abort(
                grpc.StatusCode.UNIMPLEMENTED, f"seti check-client doesn't serve {method.name}."
            )
        sent = dict(context.invocation_metadata()).get("authorization", "")
        if method.name not in _ANONYMOUS and sent.split()[1:] != [calls.token]:
            reason = ErrorReason.ERROR_REASON_UNAUTHENTICATED
            message = "send the metadata `authorization: Bearer TOKEN`, with a token from here."
            raise RefusalError(reason, message)
        assert work
        return work

    async def unary(request: Any, context: Any) -> Any:
        try:
            return (await admit(context))(request)
        except RefusalError as refusal:
            await _abort(context, refusal)

    async def streaming(request: Any, context: Any) -> AsyncIterator[Any]:
        try:
            async for response in (await admit(context))(request):
                yield response
        except RefusalError as refusal:
            await _abort(context, refusal)

    make: Callable[..., Any] = grpc.unary_unary_rpc_method_handler
    if method.client_streaming:
        make = grpc.stream_stream_rpc_method_handler
    elif method.server_streaming:
        make = grpc.unary_stream_rpc_method_handler
    handler: grpc.RpcMethodHandler[Any, Any] = make(
        streaming if method.server_streaming else unary,
        request_deserializer=message_factory.GetMessageClass(method.input_type).FromString,
        response_serializer=lambda response: response.SerializeToString(),
    )
    return handler


async def _abort(context: Any, refusal: RefusalError) -> None:
    await context.abort(refusal.code, refusal.detail.message, trailers_for(refusal))
