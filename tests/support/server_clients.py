"""Clients on the bare generated stubs, which hide nothing that the server does."""

import asyncio
import inspect
import random
import time
from contextlib import contextmanager, suppress

import grpc
import pytest
from google.protobuf import descriptor_pool, message_factory
from grpc_health.v1 import health_pb2, health_pb2_grpc

from seti.v1 import (  # noqa: F401 (importing a schema is what makes its calls known)
    admin_service_pb2,
    archive_service_pb2,
    competition_service_pb2,
    lobby_service_pb2,
    matchmaking_service_pb2,
    player_service_pb2,
    rating_service_pb2,
)
from seti.v1 import game_service_pb2 as api
from seti.v1.errors_pb2 import Error, ErrorReason
from seti.v1.game_pb2 import GAME_STATUS_ABORTED, GAME_STATUS_FINISHED

PATIENCE = 120
OVER = (GAME_STATUS_FINISHED, GAME_STATUS_ABORTED)
SERVICES = ("Game", "Player", "Admin", "Archive", "Lobby", "Matchmaking", "Rating", "Competition")
METHODS = {
    method.name: method
    for name in SERVICES
    for method in descriptor_pool.Default().FindServiceByName(f"seti.v1.{name}Service").methods
}
_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
)
_channels = {}


def channel_to(address, *options):
    """One channel for each address, until the test ends."""
    if (address, options) not in _channels:
        _channels[address, options] = grpc.aio.insecure_channel(address, _OPTIONS + options)
    return _channels[address, options]


async def close_channels():
    while _channels:
        await _channels.popitem()[1].close()


class Caller:
    """Makes any call by its name: `await ada.GetGame(game_id=...)`, or with a whole request."""

    def __init__(self, address, token=None, account=None, *, metadata=(), channel=None):
        self.address, self.token, self.account = address, token, account
        self.channel = channel or channel_to(address)
        self.metadata = (*metadata, *([("authorization", f"Bearer {token}")] if token else []))

    @property
    def id(self):
        return self.account.id

    @property
    def name(self):
        return self.account.name

    def at(self, address):
        """The same player, on another replica."""
        return Caller(address, self.token, self.account)

    def __getattr__(self, name):
        if name not in METHODS:
            raise AttributeError(name)
        method = METHODS[name]
        request_type = message_factory.GetMessageClass(method.input_type)

        def call(request=None, **fields):
            if method.client_streaming:
                return self.stub(name)(request, metadata=self.metadata)
            request = request_type(**fields) if request is None else request
            return self.stub(name)(request, metadata=self.metadata)

        return call

    def stub(self, name):
        """It sends bytes as they are, so that a test can send nonsense."""
        method = METHODS[name]
        shape = ["unary", "stream"]
        make = getattr(
            self.channel, f"{shape[method.client_streaming]}_{shape[method.server_streaming]}"
        )
        return make(
            f"/{method.containing_service.full_name}/{name}",
            request_serializer=lambda m: m if isinstance(m, bytes) else m.SerializeToString(),
            response_deserializer=message_factory.GetMessageClass(method.output_type).FromString,
        )

    async def attach(self, game_id, **options):
        stream = PlayStream(self.Play())
        await stream.send(api.PlayRequest(attach=api.Attach(game_id=game_id, **options)))
        return stream


class PlayStream:
    def __init__(self, call):
        self.call = call
        self._unread = []

    async def update(self, condition=lambda _: True):
        """The next update that meets the condition."""
        while not condition(update := (await self._next("update")).update):
            pass
        return update

    async def answer(self, version, **choice):
        """The reply: a PlayResponse that has `accepted` or `refused`."""
        await self.send(api.PlayRequest(answer=api.Answer(version=version, **choice)))
        return await self._next("accepted", "refused")

    async def send(self, request):
        # If the stream has ended, the next read says why.
        with suppress(asyncio.InvalidStateError):
            await self.call.write(request)

    async def _next(self, *kinds):
        while True:
            for position, response in enumerate(self._unread):
                if any(map(response.HasField, kinds)):
                    return self._unread.pop(position)
            response = await asyncio.wait_for(self.call.read(), PATIENCE)
            assert response is not grpc.aio.EOF, f"the stream ended before {kinds}"
            if response.HasField("accepted"):
                self._unread.append(api.PlayResponse(accepted=response.accepted))
                response.ClearField("accepted")
            if response.WhichOneof("response"):
                self._unread.append(response)


async def register(address, name):
    reply = await Caller(address).RegisterPlayer(name=name)
    return Caller(address, reply.token, reply.player)


async def ada_and_bob(address):
    return [await register(address, name) for name in ("Ada", "Bob")]


async def start_game(players, **settings):
    """The first player creates it, and the others join in order. Returns the game's id."""
    game = (await players[0].CreateGame(settings={"players": len(players), **settings})).game
    for player in players[1:]:
        await player.JoinGame(game_id=game.id)
    return game.id


async def play_out(player, game_id, seed=0):
    """Play at random to the end of the game, and return the last update."""
    rng = random.Random(seed)
    stream = await player.attach(game_id, mode=api.UPDATE_MODE_DECISIONS)
    while (update := await stream.update()).status not in OVER:
        if update.legal_actions:
            reply = await stream.answer(update.version, action=rng.choice(update.legal_actions))
            assert reply.HasField("accepted"), reply
    return update


async def to_act(players, game_id):
    """The player who is to act, and their update."""
    for player in players:
        update = (await player.GetUpdate(game_id=game_id)).update
        if update.legal_actions:
            return player, update
    raise AssertionError("nobody is to act")


def error_of(failure):
    """The typed error of a failed call; an empty one if it didn't come from the service."""
    return Error.FromString((failure.trailing_metadata() or {}).get("seti-error-bin") or b"")


def reason_of(error):
    return ErrorReason.Name(error.reason).removeprefix("ERROR_REASON_")


@contextmanager
def refusal(reason, saying=""):
    """`with refusal("GAME_FULL"): await ...` expects the call to fail so."""
    with pytest.raises(grpc.aio.AioRpcError) as failure:
        yield failure
    error = error_of(failure.value)
    assert reason_of(error) == reason, failure.value
    assert saying in error.message
    assert error.message == failure.value.details()


async def succeeds(call):
    try:
        await call
    except grpc.aio.AioRpcError:
        return False
    return True


async def health_of(address, service=""):
    stub = health_pb2_grpc.HealthStub(channel_to(address))
    reply = await stub.Check(health_pb2.HealthCheckRequest(service=service))
    return reply.ServingStatus.Name(reply.status)


async def health_becomes(address, status, service=""):
    async def reached():
        return await health_of(address, service) == status

    await eventually(reached)


async def eventually(condition, patience=PATIENCE):
    """The first true result of a function, plain or async."""
    deadline = time.monotonic() + patience
    while True:
        result = condition()
        if inspect.isawaitable(result):
            result = await result
        if result:
            return result
        assert time.monotonic() < deadline, f"still waiting for {condition}"
        await asyncio.sleep(0.02)
