"""Every call of every service, with the wrong credentials and with nonsense."""

import asyncio
import random

import grpc
import pytest
from google.protobuf import message_factory

from seti.v1 import game_service_pb2 as api
from tests.support.server_clients import (
    METHODS,
    Caller,
    ada_and_bob,
    error_of,
    reason_of,
    refusal,
    start_game,
    to_act,
)

ADMIN = "the operator's own token"
OPERATORS = {name for name, m in METHODS.items() if m.containing_service.name == "AdminService"}
PUBLIC = {"GetGame", "WatchGame", "GetRecord", "GetCatalog"}
PUBLIC |= {"ListGames", "ListLeaderboard", "GetProfile", "ListHistory"}
PUBLIC |= {"ListPools", "ListSeasons"}
PUBLIC |= {"ListCompetitions", "GetCompetition", "ListCompetitionGames"}
PUBLIC |= {"ListFinishedGames"}


@pytest.fixture
async def address(start_server):
    return (await start_server(admin_token=ADMIN, heartbeat_interval=0.05)).address


async def outcome(caller, name, message=b""):
    """How the call begins: "OK", the reason of its refusal, or else gRPC's own status."""
    method = METHODS[name]
    call = getattr(caller, name)(iter([message]) if method.client_streaming else message)
    try:
        await (call.read() if method.server_streaming else call)
    except grpc.aio.AioRpcError as failure:
        error = error_of(failure)
        return reason_of(error) if error.reason else failure.code().name
    finally:
        call.cancel()
    return "OK"


async def test_without_a_token_only_the_public_calls_answer(address):
    outcomes = {name: await outcome(Caller(address), name) for name in METHODS}
    admitted = {name for name, result in outcomes.items() if result != "UNAUTHENTICATED"}
    assert admitted == PUBLIC | {"RegisterPlayer"}


async def test_with_a_wrong_token_only_registering_answers(address, ada, bob):
    forged = ada.token.replace(ada.id, bob.id)
    altered = ada.token[:-1] + ("0" if ada.token[-1] != "0" else "1")
    await ada.GetPlayer()
    headers = [f"Bearer {forged}", f"Bearer {altered}", "Bearer x", "Bearer", f"Basic {ada.token}"]
    for header in headers:
        caller = Caller(address, metadata=[("authorization", header)])
        outcomes = {name: await outcome(caller, name) for name in METHODS}
        admitted = {name for name, result in outcomes.items() if result != "UNAUTHENTICATED"}
        assert admitted == {"RegisterPlayer"}, header


async def test_a_player_is_not_the_operator_nor_the_operator_a_player(address, ada):
    for name in OPERATORS:
        assert await outcome(ada, name) == "PERMISSION_DENIED"
    assert await outcome(Caller(address, ADMIN), "CreateGame") == "UNAUTHENTICATED"


@pytest.mark.parametrize("token", [None, " ", "None"])
async def test_a_server_without_an_operators_token_has_no_operator(server, token):
    for name in OPERATORS:
        assert await outcome(Caller(server.address, token), name) == "PERMISSION_DENIED"


async def test_another_players_token_neither_acts_nor_sees_as_a_seat(ada, bob, eve):
    game_id = await start_game([ada, bob])
    _, before = await to_act([ada, bob], game_id)
    attach = api.Attach(game_id=game_id)
    expected = {
        "Play": "NOT_SEATED",
        "FollowGame": "NOT_SEATED",
        "SubmitAction": "NOT_SEATED",
        "PreviewActions": "NOT_SEATED",
        "Resign": "NOT_SEATED",
        "JoinGame": "GAME_FULL",
        "ForfeitSeat": "PERMISSION_DENIED",
        "AbortGame": "PERMISSION_DENIED",
        "InspectGame": "PERMISSION_DENIED",
        "TerminateGame": "PERMISSION_DENIED",
        "GetRecord": "GAME_NOT_FINISHED",
        **dict.fromkeys(["LeaveGame", "GetGame", "GetUpdate", "WatchGame"], "OK"),
    }
    parts = {"game_id": game_id, "attach": attach, "answer": {"version": 1, "action_index": 0}}

    outcomes = {}
    for name, method in METHODS.items():
        fields = method.input_type.fields_by_name
        if "game_id" in fields or "attach" in fields:
            given = {part: value for part, value in parts.items() if part in fields}
            given = {"attach": attach} if name == "Play" else given
            request = message_factory.GetMessageClass(method.input_type)(**given)
            outcomes[name] = await outcome(eve, name, request)

    assert outcomes == expected
    assert (await to_act([ada, bob], game_id))[1] == before
    for update in (
        (await eve.GetUpdate(game_id=game_id)).update,
        (await ada.WatchGame(game_id=game_id).read()).update,
    ):
        assert not update.HasField("seat")
        assert not update.view.HasField("secrets")
        assert not update.legal_actions


def callers(address, player):
    operator = Caller(address, ADMIN)
    return [(name, operator if name in OPERATORS else player) for name in METHODS]


async def test_a_malformed_message_is_an_invalid_request_to_every_call(address, ada):
    for name, caller in callers(address, ada):
        assert await outcome(caller, name, b"\x0a\xff\xff") == "INVALID_REQUEST", name


async def test_an_oversized_message_is_refused_by_every_call(address, ada):
    padding = b"\xfa\x7f\x80\x80\x08" + bytes(2**17)
    calls = [outcome(caller, name, padding) for name, caller in callers(address, ada)]
    assert set(await asyncio.gather(*calls)) == {"RESOURCE_EXHAUSTED"}
    assert await outcome(ada, "GetPlayer") == "OK"


async def test_a_malformed_message_later_on_the_stream_ends_that_stream_alone(ada, bob):
    game_id = await start_game([ada, bob])
    spoilt, other = await ada.attach(game_id), await bob.attach(game_id)
    await spoilt.update()
    await other.update()

    await spoilt.call.write(b"\x12\xff")

    with refusal("INVALID_REQUEST", "well-formed"):
        await spoilt.update()
    await ada.Resign(game_id=game_id)
    assert (await other.update()).version == 2


def scramble(message, rng, game_id, depth=0):
    """Fill some fields with awkward values."""
    for field in message.DESCRIPTOR.fields:
        if rng.random() < 0.4 or depth > 3:
            continue
        for _ in range(rng.choice([1, 2, 5]) if field.is_repeated else 1):
            held = getattr(message, field.name)
            if field.message_type:
                scramble(held.add() if field.is_repeated else held, rng, game_id, depth + 1)
                continue
            if field.name == "game_id":
                value = game_id
            elif field.type == field.TYPE_STRING:
                value = rng.choice(["", "Bob", "\x00", "{}*", "ก" * 300, "random", "-1"])
            elif field.type == field.TYPE_BYTES:
                value = rng.randbytes(rng.choice([0, 3, 300]))
            elif field.type == field.TYPE_BOOL:
                value = rng.random() < 0.5
            else:
                value = rng.choice([0, 1, 2, 3, 99, 2**31 - 1])
            if field.is_repeated:
                held.append(value)
            else:
                setattr(message, field.name, value)


@pytest.mark.slow
async def test_no_request_makes_the_server_fail(start_server, store_url):
    server = await start_server(redis=store_url, admin_token=ADMIN, heartbeat_interval=0.05)
    ada, bob = await ada_and_bob(server.address)
    rng = random.Random(4)
    for name, caller in callers(server.address, ada):
        if name in ("RotateToken", "ReissueToken", "BanPlayer", "ErasePlayer"):
            continue
        game_id = await start_game([ada, bob])
        for _ in range(12):
            request = message_factory.GetMessageClass(METHODS[name].input_type)()
            scramble(request, rng, game_id)
            assert await outcome(caller, name, request) not in ("INTERNAL", "UNKNOWN"), request
    assert server.replica.metrics.registry.get_sample_value("seti_faults_total") == 0
