"""`seti web` for its operator: starting, failing over, draining, health and logs."""

import asyncio
import json
import signal
import socket
from types import SimpleNamespace

import pytest

from seti_cli.main import main
from tests.support.certificates import write_certificate
from tests.support.http_clients import Visitor, reason_in
from tests.support.server_clients import eventually
from tests.support.server_processes import WebProcess, read_metrics


@pytest.fixture
def dead():
    """An address that refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield SimpleNamespace(address=f"127.0.0.1:{reserved.getsockname()[1]}")


def visitors(url):
    """Enough addresses that each replica is the first choice of some."""
    return [Visitor(url, f"127.0.0.{number}") for number in range(2, 26)]


async def test_a_dead_replica_is_passed_over(server, dead, start_gateway):
    gateway = await start_gateway(dead, server)
    for visitor in visitors(gateway.url):
        await visitor.call("ListPools")
    assert (await visitor.get("/ready")).status_code == 200
    assert gateway.metric("seti_web_servers_connected") == 1


async def test_without_a_server_it_is_alive_but_not_ready_and_names_no_host(dead, start_gateway):
    visitor = Visitor((await start_gateway(dead)).url)
    assert [(await visitor.get(path)).status_code for path in ("/healthz", "/ready")] == [200, 503]
    response = await visitor.post("ListPools")
    assert (response.status_code, reason_in(response.json())) == (503, "UNAVAILABLE")
    async with visitor.stream("WatchGame") as messages:
        assert reason_in((await anext(messages))["error"]) == "UNAVAILABLE"
    page = await visitor.get("/leaderboards")
    assert page.status_code == 503
    assert dead.address not in response.text + page.text


async def test_addresses_spread_over_the_replicas_and_each_keeps_to_one(
    start_server, start_gateway
):
    limited = {"registrations_per_day": 1, "trusted_proxies": "127.0.0.1"}
    servers = [await start_server(**limited) for _ in range(2)]
    gateways = [await start_gateway(*servers), await start_gateway(*reversed(servers))]
    await eventually(lambda: all(g.metric("seti_web_servers_connected") == 2 for g in gateways))
    for gateway, status in zip(gateways, (200, 429), strict=True):
        for visitor in visitors(gateway.url):
            response = await visitor.post("RegisterPlayer", name=f"{visitor.source} {status}")
            assert response.status_code == status
    for server in servers:
        registry, labels = server.replica.metrics.registry, {"method": "RegisterPlayer"}
        assert registry.get_sample_value("seti_calls_total", labels | {"code": "OK"})


async def test_a_draining_replica_gets_no_new_stream(start_server, start_gateway):
    draining, serving = await start_server(), await start_server()
    gateway = await start_gateway(draining, serving)
    draining.replica.admission.drain()
    for visitor in visitors(gateway.url):
        async with visitor.stream("WatchGame", gameId="0123456789") as messages:
            assert reason_in((await anext(messages))["error"]) == "GAME_NOT_FOUND"


async def test_it_reaches_a_server_over_tls(start_server, start_gateway, tmp_path):
    certificate, key = write_certificate(tmp_path)
    server = await start_server(tls_cert=certificate, tls_key=key)
    assert await Visitor((await start_gateway(server, ca=certificate)).url).call("ListPools")


@pytest.mark.slow
async def test_a_game_goes_on_when_its_replica_is_killed(redis_url, start_replica, start_gateway):
    replicas = [await start_replica(redis=redis_url, metrics_listen="127.0.0.1:0") for _ in "ab"]
    ada = await Visitor((await start_gateway(*replicas)).url).register("Ada")
    attach = {"gameId": (await ada.call("CreateGame", seats=[{}, {}]))["game"]["id"]}
    async with ada.stream("FollowGame", attach=attach) as messages:
        await anext(messages)
        for replica in replicas:
            if read_metrics(replica.logged("serving metrics")[0]["address"])["seti_streams",]:
                replica.kill()
        assert reason_in((await anext(messages))["error"]) == "UNAVAILABLE"
    async with ada.stream("FollowGame", attach=attach) as messages:
        assert (await anext(messages))["update"]["seat"] == 0


@pytest.mark.slow
async def test_on_sigterm_streams_are_told_to_reconnect_and_calls_finish(start_replica):
    replica = await start_replica()
    flags = {"metrics_listen": "127.0.0.1:0", "log_level": "debug", "drain_timeout": 100}
    with WebProcess(server=replica.address, **flags) as web:
        await web.ready()
        ada = await Visitor(web.url).register("Ada")
        metrics = web.logged("serving metrics")[0]["address"]
        async with ada.stream("WatchInbox") as messages:
            await anext(messages)
            replica.process.send_signal(signal.SIGSTOP)
            slow = asyncio.create_task(ada.call("GetPlayer"))
            await eventually(lambda: read_metrics(metrics)["seti_web_calls_in_progress",])
            web.terminate()
            assert reason_in((await anext(messages))["error"]) == "RECONNECT"
        replica.process.send_signal(signal.SIGCONT)
        assert (await slow)["player"]["name"] == "Ada"
        assert await web.exit_status() == 0
        entries = [json.loads(line) for line in web.output.splitlines()]
        assert {entry["level"] for entry in entries} == {"debug", "info"}
        assert ada.headers[0][1].removeprefix("Bearer ") not in web.output


@pytest.mark.slow
async def test_with_no_server_it_embeds_one_and_says_where_to_go():
    with WebProcess() as web:
        await web.ready()
        assert f"Open {web.url}/ in a browser" in web.output
        await Visitor(web.url).register("Ada")
        web.process.send_signal(signal.SIGINT)
        assert await web.exit_status() == 0
        assert "Traceback" not in web.output


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--listen=8080", "is not HOST:PORT"),
        ("--server=https://example.org", "is not a server's address"),
        ("--trusted-proxies=proxy", "IPv4 or IPv6 network"),
        ("--cors-origins=example.org/play", "is not an origin"),
        ("--max-message-bytes=10", "at least 1024"),
        ("--tls", "put a proxy in front"),
    ],
)
def test_a_bad_flag_is_explained(flag, complaint, capsys):
    assert main(["web", flag]) == 2
    assert complaint in capsys.readouterr().err


@pytest.mark.slow
async def test_a_port_that_is_taken_is_explained(server):
    with WebProcess(listen=server.address) as web:
        assert await web.exit_status() == 1
        assert "already in use. Try another --listen." in web.output
