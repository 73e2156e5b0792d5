"""Real gateways between two ports of the real HAProxy, in the shipped configuration."""

import asyncio
import json
import sys

import pytest

from tests.client.tables import process
from tests.deploy.shipped import compose_services, output_of, run
from tests.deploy.stack import GATEWAY_HOSTS, HOSTS
from tests.support.certificates import write_certificate
from tests.support.http_clients import Visitor, enveloped, path_of, reason_in
from tests.support.server_clients import eventually, refusal, register

pytestmark = pytest.mark.tools


async def test_a_stream_resumes_over_tls_while_the_gateways_stop_one_by_one(stack, tmp_path):
    certificate, _ = write_certificate(tmp_path, "tls")
    await stack.start(HOSTS[:1], certificate, GATEWAY_HOSTS, heartbeat_interval=3600)
    url = f"https://127.0.0.1:{stack.web_port}"
    curl = ("curl", "-sS", "--noproxy", "*", "--cacert", certificate)
    head = await asyncio.to_thread(output_of, *curl, "--head", url)
    assert head.startswith("HTTP/2 200")
    assert "strict-transport-security" in head
    ada = await Visitor(url, ca=certificate).register("Ada")
    attach = {"gameId": (await ada.call("CreateGame", seats=[{}, {}]))["game"]["id"]}

    # With no heartbeat to write, only a cancellation that is passed on can end the stream.
    (tmp_path / "body").write_bytes(enveloped(json.dumps({"gameId": attach["gameId"]}).encode()))
    watch = ("-H", "content-type: application/connect+json", "--data-binary", "@body")
    async with process(*curl, "-N", *watch, url + path_of("WatchGame"), cwd=tmp_path) as child:
        await child.stdout.readuntil(b'"update"')
    await eventually(lambda: stack.metric(HOSTS[0], "seti_streams") == 0, patience=60)

    _, _, *probe = compose_services()["web-1"]["healthcheck"]["test"]
    running = list(GATEWAY_HOSTS)
    while running:
        async with ada.stream("FollowGame", attach=attach) as messages:
            assert (await anext(messages))["update"]["seat"] == 0
            (host,) = (each for each in running if stack.metric(each, "seti_web_streams"))
            check = [word.replace("127.0.0.1:8080", stack.gateways[host].address) for word in probe]
            assert run(sys.executable, *check).returncode == 0
            stack.gateways[host].terminate()
            assert reason_in((await anext(messages))["error"]) == "RECONNECT"
        assert await stack.gateways[host].exit_status() == 0
        assert run(sys.executable, *check).returncode == 1
        running.remove(host)
    response = await ada.post("GetPlayer")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")


async def test_each_address_has_one_quota_by_http_and_grpc_whatever_it_claims(stack):
    await stack.start(gateways=GATEWAY_HOSTS[:1], registrations_per_day=1)
    url = f"http://127.0.0.1:{stack.web_port}"
    claims = [
        [("x-forwarded-for", "192.0.2.1")],
        [("x-forwarded-for", "192.0.2.2, 127.0.0.1"), ("x-forwarded-for", "192.0.2.3")],
        [("forwarded", "for=192.0.2.4"), ("x-real-ip", "192.0.2.4")],
        [("connection", "x-forwarded-for")],
        [("authorization", "Bearer made-up")],
    ]
    for source in (f"127.0.0.{number}" for number in range(100, 106)):
        await Visitor(url, source).register(source)
        for claim in claims:
            response = await Visitor(url, source, claim).post("RegisterPlayer", name="Eve")
            assert reason_in(response.json()) == "RATE_LIMITED"
        with refusal("RATE_LIMITED"):
            await register(await stack.entrance_from(source), "Eve")
