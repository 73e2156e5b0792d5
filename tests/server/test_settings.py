import pytest

from seti_server import StartupError, embedded_server
from seti_server.settings import load_settings
from seti_server.store.redis_url import parse_redis_url


def test_the_server_binds_to_loopback_unless_told_otherwise():
    assert load_settings().listen == "127.0.0.1:50051"


def test_a_flag_beats_a_variable_which_beats_the_default(monkeypatch):
    monkeypatch.setenv("SETI_CALLS_PER_SECOND", "7")
    monkeypatch.setenv("SETI_REGISTRATION", " Closed")
    monkeypatch.setenv("SETI_TRUSTED_PROXIES", "10.1.2.3/8, ::1")
    monkeypatch.setenv("SETI_REDIS", "")

    settings = load_settings(calls_per_second="9")

    assert (settings.calls_per_second, settings.registration) == (9, "closed")
    assert list(map(str, settings.trusted_proxies)) == ["10.0.0.0/8", "::1/128"]
    assert settings.redis is None


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"listen": "50051"}, '--listen: "50051" is not HOST:PORT'),
        ({"listen": "localhost:99999"}, "is not HOST:PORT"),
        ({"workers": "many"}, "--workers: input should be a valid integer"),
        ({"workers": 2}, "only through --redis"),
        ({"tls_cert": "a.pem"}, "both --tls-cert and --tls-key"),
        ({"record_retention": "nan"}, "--record-retention"),
        ({"record_retention": "inf"}, "--record-retention"),
        ({"player_retention": "0.0001"}, "--player-retention"),
        ({"trusted_proxies": "proxy"}, "--trusted-proxies: 'proxy' does not appear"),
        ({"admin_token": "hunter2"}, "--admin-token: it needs at least 16"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(given, message):
    with pytest.raises(StartupError) as failure:
        load_settings(**given)
    assert message in str(failure.value)
    assert "\n" not in str(failure.value)
    assert "hunter2" not in str(failure.value)


def test_a_bad_variable_is_named_as_a_variable(monkeypatch):
    monkeypatch.setenv("SETI_WORKERS", "0")
    with pytest.raises(StartupError, match="SETI_WORKERS"):
        load_settings()


async def test_an_embedded_server_ignores_the_variables_of_a_hosted_one(monkeypatch, redis_url):
    monkeypatch.setenv("SETI_REDIS", redis_url)
    monkeypatch.setenv("SETI_REGISTRATION", "closed")
    async with embedded_server() as server:
        assert server.replica.redis is None
        assert server.replica.settings.registration == "open"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://db", {"mode": "single", "nodes": (("db", 6379),), "db": 0, "tls": False}),
        ("rediss://u:p%40ss@db:1/3", {"tls": True, "username": "u", "password": "p@ss", "db": 3}),
        ("redis://:a/b@c@[::1]:7/", {"nodes": (("::1", 7),), "password": "a/b@c"}),
        ("unix:///run/redis.sock?db=2", {"nodes": (("/run/redis.sock", 0),), "db": 2}),
        (
            "redis+sentinel://a,b:5/main/1",
            {"nodes": (("a", 26379), ("b", 5)), "primary_name": "main", "db": 1},
        ),
        ("REDISS+CLUSTER://a:1,b:2", {"mode": "cluster", "tls": True}),
    ],
)
def test_redis_urls(url, expected):
    parsed = parse_redis_url(url)
    assert {name: getattr(parsed, name) for name in expected} == expected


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "http://:hunter2@db",
        "redis://:hunter2@db:port",
        "redis://:hunter2@",
        "redis://:hunter2@a,b",
        "redis://:hunter2@db/zero",
        "redis://:x?hunter2@db",
        "redis+sentinel://:hunter2@db",
        "redis://:hunter2@db?ssl_ca_certs=ca.pem",
        "rediss://:hunter2@db?ssl_ca_certs=missing.pem",
        pytest.param("rediss://:hunter2@db?ssl_keyfile=" + "x" * 300, id="unreadable"),
    ],
)
def test_a_bad_redis_url_is_refused_without_showing_its_password(url):
    with pytest.raises(StartupError, match="--redis") as failure:
        parse_redis_url(url)
    assert "hunter2" not in str(failure.value)
