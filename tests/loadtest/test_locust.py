"""The Locust suite on real replicas. Its thresholds of time are set out of reach, or at zero."""

import csv
import signal

import pytest

from tests.loadtest.commands import ROOT, finish, note_children, run, started
from tests.support.certificates import write_certificate
from tests.support.redis_servers import free_port, wait_until

pytestmark = pytest.mark.slow

LOCUST = ("locust", "-f", ROOT / "loadtest" / "locustfile.py")
NO_TIME_LIMITS = ("--max-move-p99-ms=1e9", "--max-match-p95-ms=1e9")


def figures(folder):
    with (folder / "locust_stats.csv").open() as rows:
        return {row["Name"]: row for row in csv.DictReader(rows)}


def test_users_on_two_workers_play_watch_and_reconnect_across_two_replicas(tmp_path):
    status, output = run(
        "loadtest.run",
        *("--users=10", "--seconds=400", f"--out={tmp_path}", "--until-games=4"),
        *("--think-ms=5", "--reconnect-share=0.05", *NO_TIME_LIMITS),
    )

    assert status == 0, output
    assert "All thresholds were met" in output
    assert "2 workers connected" in output
    rows = figures(tmp_path)
    for name in ("register", "time to match", "attach", "move", "reconnect", "watch"):
        assert int(rows[name]["Request Count"]) > 0, name
    assert rows["Aggregated"]["Failure Count"] == "0"
    logs = [(tmp_path / f"replica-{number}.log").read_text() for number in (1, 2)]
    assert sum(log.count('"game finished"') for log in logs) >= 4
    assert all('"player joined"' in log and '"stopped"' in log for log in logs)
    assert "time to match" in (tmp_path / "report.html").read_text()


def test_users_play_and_watch_through_a_gateway(tmp_path):
    status, output = run(
        "loadtest.run",
        *("--gateways=1", "--replicas=1", "--workers=1", "--users=5", "--table-size=2"),
        *("--seconds=400", f"--out={tmp_path}", "--until-games=2"),
        *("--think-ms=10", "--reconnect-share=0.05", *NO_TIME_LIMITS),
    )

    assert status == 0, output
    rows = figures(tmp_path)
    for name in ("register", "time to match", "attach", "move", "reconnect", "watch"):
        assert rows[name]["Type"] == "HTTP"
    assert rows["Aggregated"]["Failure Count"] == "0"


def test_each_missed_threshold_is_named_and_fails_the_run(tmp_path):
    status, output = run(
        "loadtest.run",
        *("--users=2", "--table-size=2", "--replicas=1", "--workers=1", "--seconds=400"),
        *(f"--out={tmp_path}", "--think-ms=0", "--until-games=1", "Player"),
        *("--max-move-p99-ms=0", "--max-match-p95-ms=0", "--min-games=1000000"),
    )

    assert status == 1, output
    misses = [line for line in output.splitlines() if "Threshold missed" in line]
    assert len(misses) == 3, output
    for miss, flag in zip(misses, ("move-p99", "match-p95", "min-games"), strict=True):
        assert flag in miss
    assert (tmp_path / "report.html").exists()


async def test_a_servers_refusals_are_counted_and_fail_the_run(start_replica, tmp_path):
    replica = await start_replica(registration="closed")
    with started(
        *(*LOCUST, "--headless", "--users=2", "-t", "400"),
        *(f"--host={replica.address}", f"--csv={tmp_path / 'locust'}", "--only-summary"),
    ) as locust:
        failures = tmp_path / "locust_failures.csv"
        wait_until(lambda: failures.exists() and "register" in failures.read_text(), "refused")
        locust.terminate()
        status, output = finish(locust)

    assert status == 1, output
    assert "PERMISSION_DENIED" in output
    assert "(--max-error-share 0)" in output
    assert '"move" was never measured' in output


@pytest.mark.parametrize("trust", ["--tls-ca=server.crt", "--tls-public"])
async def test_a_worker_elsewhere_plays_over_tls(start_replica, tmp_path, monkeypatch, trust):
    certificate, key = write_certificate(tmp_path)
    if trust == "--tls-public":
        monkeypatch.setenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", str(certificate))
    replica, port = await start_replica(tls_cert=certificate, tls_key=key), free_port()
    master = (
        *(*LOCUST, "--master", "--master-bind-host=127.0.0.1", f"--master-bind-port={port}"),
        *("--headless", "--only-summary", "-t", "400", f"--host={replica.address}", trust),
        *("--users=2", "--table-size=2", "--think-ms=0", "--until-games=1", *NO_TIME_LIMITS),
    )
    worker = (*LOCUST, "--worker", "--master-host=127.0.0.1", f"--master-port={port}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with started(*master, cwd=tmp_path) as locust, started(*worker):
        status, output = finish(locust)

    assert status == 0, output
    assert "All thresholds were met" in output


@pytest.mark.parametrize(
    ("file", "complaint"), [("absent.crt", "can't read"), ("README.md", "no PEM certificate")]
)
def test_a_bad_certificate_file_is_refused_before_any_user_starts(file, complaint):
    status, output = run(*LOCUST, "--headless", f"--tls-ca={file}")

    assert status == 2
    assert complaint in output
    assert "Traceback" not in output


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_stops_all_that_it_started(tmp_path, stop):
    flags = ("--users=4", "--replicas=1", "--workers=1", "--seconds=400", f"--out={tmp_path}")
    with started("loadtest.run", *flags) as runner:
        log = tmp_path / "replica-1.log"
        wait_until(lambda: log.exists() and "registered" in log.read_text(), "users arrive")
        assert len(note_children(runner)) >= 4
        runner.send_signal(stop)
        status, output = finish(runner)

    assert status == 128 + stop, output
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--users=0", "above zero"),
        ("--run-time=5m", "run `locust` directly"),
        ("--tls-ca=server.crt", "no TLS"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_starts(tmp_path, flag, complaint):
    status, output = run("loadtest.run", flag, f"--out={tmp_path / 'out'}")

    assert status == 2
    assert complaint in output
    assert not (tmp_path / "out").exists()
