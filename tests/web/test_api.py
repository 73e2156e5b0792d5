"""The HTTP API: its calls, its forms and its errors."""

import base64
import gzip
import json

import pytest

from seti.v1.errors_pb2 import Error, ErrorReason
from seti.v1.game_service_pb2 import GetCatalogResponse, GetGameRequest
from tests.support.http_clients import Visitor, enveloped, path_of, reason_in
from tests.support.server_clients import METHODS, eventually

ADMIN_TOKEN = "an operator's token"
AGAINST_NOBODY = {"seats": [{}, {}]}


@pytest.fixture
async def gateway(server, start_gateway):
    return await start_gateway(server)


async def test_every_method_reaches_the_server_but_the_two_way_stream(server, start_gateway):
    visitor = Visitor((await start_gateway(server, operator_calls=True)).url)
    ends = {}
    for name, method in METHODS.items():
        if method.server_streaming:
            async with visitor.stream(name) as messages:
                ends[name] = await anext(messages)
        else:
            await visitor.post(name)
    (calls,) = server.replica.metrics.calls.collect()
    assert {sample.labels["method"] for sample in calls.samples} == METHODS.keys() - {"Play"}
    assert ends["Play"]["error"]["code"] == "unimplemented"
    assert "FollowGame and SubmitAction" in ends["Play"]["error"]["message"]


async def test_the_operators_calls_are_off_even_with_the_token(start_server, start_gateway):
    server = await start_server(admin_token=ADMIN_TOKEN)
    headers = [("authorization", f"Bearer {ADMIN_TOKEN}")]
    closed = Visitor((await start_gateway(server)).url, headers=headers)
    for name, method in METHODS.items():
        if method.containing_service.name == "AdminService":
            refused = (await closed.post(name)).json()
            assert reason_in(refused) == "PERMISSION_DENIED"
            assert "--operator-calls" in refused["message"]
    opened = Visitor((await start_gateway(server, operator_calls=True)).url, headers=headers)
    assert (await opened.call("CreatePlayer", name="Ada"))["player"]["name"] == "Ada"


async def test_json_has_its_zeros_and_a_name_stays_as_it_was(gateway):
    ada = await Visitor(gateway.url).register("<b>สมชาย")
    game = (await ada.call("CreateGame", **AGAINST_NOBODY))["game"]
    assert (await ada.call("JoinGame", game_id=game["id"]))["seat"] == 0
    assert game["results"] == []
    assert "<b>สมชาย" in game["seats"][0].values()


async def test_the_binary_form_is_served_compressed(gateway):
    response = await Visitor(gateway.url).send("GetCatalog", b"", content_type="application/proto")
    assert response.headers["content-encoding"] == "gzip"
    assert len(GetCatalogResponse.FromString(response.content).catalog.cards) >= 193


async def test_a_refusal_has_its_type_and_the_time_to_wait(start_server, start_gateway):
    gateway = await start_gateway(await start_server(registrations_per_day=1))
    await Visitor(gateway.url).register("Ada")
    response = await Visitor(gateway.url).post("RegisterPlayer", name="Bob")
    (detail,) = response.json()["details"]
    error = Error.FromString(base64.b64decode(detail["value"] + "=="))
    assert (response.status_code, response.json()["code"]) == (429, "resource_exhausted")
    assert (detail["type"], error.reason) == (
        "seti.v1.Error",
        ErrorReason.ERROR_REASON_RATE_LIMITED,
    )
    assert detail["debug"]["retryAfterMs"] == error.retry_after_ms > 80_000_000
    assert 0 <= int(response.headers["retry-after"]) - error.retry_after_ms / 1000 < 1
    counted = {"method": "RegisterPlayer", "code": "RESOURCE_EXHAUSTED"}
    assert gateway.metric("seti_web_calls_total", **counted) == 1


async def test_malformed_requests_are_explained_and_are_no_fault(gateway):
    visitor = Visitor(gateway.url)
    for body, saying in {
        b"": "Expecting value",
        b'{"gameId": "x"': "Expecting",
        b'{"game": "x"}': 'no field named "game"',
        b'{"gameId": 5}': "gameId",
        b'{"gameId": "\\ud800"}': "surrogate",
        b'{"\\ud800\\u001b": 1}': "",
        b'{"gameId": "\xff"}': "utf-8",
        b"null": "",
        b"[" * 20_000: "",
    }.items():
        refused = (await visitor.send("GetGame", body)).json()
        assert reason_in(refused) == "INVALID_REQUEST", body
        assert saying in refused["message"]
        assert refused["message"].isprintable()
    binary = await visitor.send("GetGame", b"\xff", content_type="application/proto")
    assert reason_in(binary.json()) == "INVALID_REQUEST"
    for token in (b"Bearer \xff", "Bearer ไทย".encode(), "Bearer " + "x" * 10_000, "Bearer wrong"):
        response = await visitor.send("GetCatalog", b"{}", authorization=token)
        assert reason_in(response.json()) == "UNAUTHENTICATED"
    for kind in ("application/grpc", "application/x-www-form-urlencoded", "text/plain"):
        assert (await visitor.send("GetCatalog", b"{}", content_type=kind)).status_code == 415
    assert (await visitor.send("GetCatalog", b"{}", connect_timeout_ms="soon")).status_code == 400
    assert (await visitor.get(path_of("GetCatalog"))).status_code == 405
    assert (await visitor.request("POST", "/seti.v1.GameService/Win")).status_code == 404
    assert gateway.metric("seti_web_faults_total") == 0


async def test_a_request_past_the_size_limit_is_refused_in_any_form(server, start_gateway):
    visitor = Visitor((await start_gateway(server, max_message_bytes=1024)).url)
    large = json.dumps({"gameId": "x" * 2000}).encode()
    for body, encoding in ((large, "identity"), (gzip.compress(large), "gzip")):
        refused = (await visitor.send("GetGame", body, content_encoding=encoding)).json()
        assert (refused["code"], "1024" in refused["message"]) == ("resource_exhausted", True)
    async with visitor.stream("WatchGame", gameId="x" * 2000) as messages:
        assert (await anext(messages))["error"]["code"] == "resource_exhausted"
    framed = enveloped(GetGameRequest(game_id="x" * 2000).SerializeToString())
    response = await visitor.send("GetGame", framed, content_type="application/grpc-web+proto")
    assert b"grpc-status: 8" in response.content


async def test_a_client_that_goes_away_ends_its_stream_on_the_server(start_server, start_gateway):
    # With no heartbeat to write, only a cancellation that is passed on can end the stream.
    server = await start_server(heartbeat_interval=3600)
    gateway = await start_gateway(server)
    ada = await Visitor(gateway.url).register("Ada")
    game = (await ada.call("CreateGame", **AGAINST_NOBODY))["game"]

    def streams():
        on_server = server.replica.metrics.registry.get_sample_value("seti_streams")
        return on_server, gateway.metric("seti_web_streams")

    async with ada.stream("FollowGame", attach={"gameId": game["id"]}) as messages:
        await anext(messages)
        assert streams() == (1, 1)
    await eventually(lambda: streams() == (0, 0))


async def test_other_sites_may_call_only_if_they_are_named(server, start_gateway):
    async def allowed(gateway, origin):
        visitor = Visitor(gateway.url, headers=[("origin", origin)])
        asking = [
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "authorization,content-type,x-grpc-web"),
        ]
        before = await visitor.request("OPTIONS", path_of("ListPools"), asking)
        answers = [before, await visitor.post("ListPools"), await visitor.get("/healthz")]
        return [each.headers.get("access-control-allow-origin") == origin for each in answers]

    friend = "https://friend.example"
    named = await start_gateway(server, cors_origins=(friend,))
    assert await allowed(named, friend) == [True, True, False]
    assert await allowed(named, "https://other.example") == [False] * 3
    assert await allowed(await start_gateway(server), friend) == [False] * 3
