"""What an operator sees: the command, TLS, reflection, metrics and logs."""

import asyncio
import json

import grpc
import psutil
import pytest
from grpc_reflection.v1alpha import reflection_pb2

from seti_cli.main import main
from seti_server import StartupError
from tests.support.certificates import write_certificate
from tests.support.server_clients import (
    METHODS,
    Caller,
    channel_to,
    eventually,
    health_of,
    play_out,
    refusal,
    register,
    start_game,
    succeeds,
)
from tests.support.server_processes import clean_environment, read_metrics, serve_command

ADMIN = "the-operators-own-token"
SERVICES = {method.containing_service.full_name for method in METHODS.values()}


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
async def test_every_service_is_healthy_and_can_be_found_by_reflection(server, version):
    reflection = f"grpc.reflection.{version}.ServerReflection"
    method = channel_to(server.address).stream_stream(
        f"/{reflection}/ServerReflectionInfo",
        reflection_pb2.ServerReflectionRequest.SerializeToString,
        reflection_pb2.ServerReflectionResponse.FromString,
    )

    async def ask(**question):
        (reply,) = [r async for r in method([reflection_pb2.ServerReflectionRequest(**question)])]
        return reply

    listed = {each.name for each in (await ask(list_services="")).list_services_response.service}

    assert listed >= {*SERVICES, reflection}
    for symbol in (*listed, "seti.v1.Error"):
        reply = await ask(file_containing_symbol=symbol)
        assert reply.file_descriptor_response.file_descriptor_proto, symbol
    for service in ("", *SERVICES):
        assert await health_of(server.address, service) == "SERVING"


async def test_with_a_certificate_the_server_speaks_only_tls(start_server, tmp_path):
    certificate, key = write_certificate(tmp_path)
    address = (await start_server(tls_cert=certificate, tls_key=key)).address
    credentials = grpc.ssl_channel_credentials(certificate.read_bytes())

    async with grpc.aio.secure_channel(
        address, credentials, [("grpc.enable_http_proxy", 0)]
    ) as tls:
        assert await succeeds(Caller(address, channel=tls).RegisterPlayer(name="Ada"))
    assert not await succeeds(Caller(address).RegisterPlayer(name="Bob"))


async def test_a_wrong_key_or_a_missing_file_is_explained(start_server, tmp_path):
    certificate, _ = write_certificate(tmp_path)
    _, other_key = write_certificate(tmp_path, "other")
    with pytest.raises(StartupError, match="not a PEM certificate and its"):
        await start_server(tls_cert=certificate, tls_key=other_key)
    with pytest.raises(StartupError, match=r"can't read .*missing"):
        await start_server(tls_cert=certificate, tls_key=tmp_path / "missing")


async def test_a_port_that_is_taken_is_not_shared(start_server, server):
    with pytest.raises(StartupError, match="already in use"):
        await start_server(listen=server.address)


async def test_a_served_game_shows_in_metrics_and_logs_but_its_secrets_do_not(
    start_replica, redis_url
):
    replica = await start_replica(
        redis=redis_url, log_level="debug", metrics_listen="127.0.0.1:0", admin_token=ADMIN
    )
    ada, bob = [await register(replica.address, name) for name in ("Ada", 'สมชาย "B"')]
    game_id = await start_game([ada, bob], seed=b"a chosen seed")
    with refusal("GAME_NOT_FOUND"):
        await ada.GetGame(game_id=ada.token)
    with refusal("UNAUTHENTICATED"):
        await Caller(replica.address, ADMIN).GetPlayer()
    await asyncio.gather(play_out(ada, game_id), play_out(bob, game_id))
    record = (await ada.GetRecord(game_id=game_id)).record
    timed = await start_game([ada, bob], time_control={"bank_ms": 100})
    await eventually(lambda: len(replica.logged("game finished")) == 2)

    metrics = await asyncio.to_thread(read_metrics, replica.logged("serving metrics")[0]["address"])
    replica.terminate()

    assert metrics["seti_moves_total",] == len(record.decisions)
    assert metrics["seti_move_seconds_count",] == len(record.decisions)
    assert metrics["seti_games_total", "finished"] == metrics["seti_timeouts_total",] == 2
    assert metrics["seti_refusals_total", "GAME_NOT_FOUND"] == 1
    assert metrics["seti_commit_conflicts_total",] == metrics["seti_faults_total",] == 0
    assert metrics["seti_refusals_total", "STORE_FULL"] == 0
    assert metrics["seti_refusals_total", "UNAVAILABLE"] == 0
    assert metrics["seti_games_total", "aborted"] == metrics["seti_log_lines_lost_total",] == 0
    assert not [name for name, *_ in metrics if name.endswith("_created")]
    assert await replica.exit_status() == 0
    entries = [json.loads(line) for line in replica.output.splitlines()]
    subjects = {(entry.get("game"), entry.get("player")) for entry in entries}
    assert "" not in {value for entry in entries for value in map(str, entry.values())}
    assert subjects >= {
        (game_id, bob.id),
        (timed, bob.id),
    }
    secrets = [ADMIN, "a chosen seed", record.seed.hex(), ada.token[-48:], bob.token[-48:]]
    assert [secret for secret in secrets if secret in replica.output] == []


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("fault", ["password", "port taken", "metrics"])
async def test_a_server_that_cannot_start_says_why_in_one_line(server, redis_url, workers, fault):
    faults = {
        "password": ({"redis": redis_url.replace("//", "//nobody:wrong@")}, "can't use Redis"),
        "port taken": ({"listen": server.address}, "already in use"),
        "metrics": ({"metrics_listen": "a..b:0", "log_level": "error"}, "can't serve metrics"),
    }
    flags, saying = faults[fault]
    flags = {"listen": "127.0.0.1:0", "redis": redis_url} | flags
    process = await asyncio.create_subprocess_exec(
        *serve_command(workers=workers, **flags),
        stderr=asyncio.subprocess.PIPE,
        env=clean_environment(),
    )
    (line,) = (await process.communicate())[1].decode().splitlines()
    assert process.returncode == 1
    assert line.startswith("seti serve: ")
    assert saying in line


@pytest.mark.slow
async def test_workers_share_one_port_and_do_not_outlive_their_parent(start_replica, redis_url):
    parent = await start_replica(redis=redis_url, workers=2)
    workers = psutil.Process(parent.process.pid).children()
    port = int(parent.address.rpartition(":")[2])
    for worker in workers:
        assert [c.laddr.port for c in worker.net_connections() if c.status == "LISTEN"] == [port]

    parent.kill()

    assert len(workers) == 2
    await eventually(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))


def test_a_bad_flag_gets_one_line(capsys):
    assert main(["serve", "--workers", "many"]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "--workers" in line
