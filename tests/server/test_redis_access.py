"""Logging in to each kind of Redis: passwords, users and TLS."""

import ssl

import pytest

from seti_server import StartupError
from tests.support.certificates import write_certificate, write_signed_certificate
from tests.support.matchmaking import players_on, rated_game
from tests.support.redis_servers import RedisCluster, RedisSentinel, RedisServer, free_port
from tests.support.server_clients import register, succeeds


async def test_redis_with_a_password_and_tls(start_server, tmp_path):
    tls = write_certificate(tmp_path)
    stranger, _ = write_certificate(tmp_path, "stranger")
    with RedisServer(password="p@ss word", tls=tls) as redis:
        url = redis.url.replace("//", "//:p%40ss%20word@")
        assert await succeeds(register((await start_server(redis=url)).address, "Ada"))

        with pytest.raises(StartupError, match="certificate"):
            await start_server(redis=url.replace(f"ca_certs={tls[0]}", f"ca_certs={stranger}"))
        with pytest.raises(StartupError, match="password"):
            await start_server(redis=url.replace("%20word", "%20ward"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [RedisSentinel, RedisCluster])
async def test_sentinel_and_cluster_with_tls_alone(start_server, tmp_path, kind):
    with kind(tls=write_certificate(tmp_path)) as group:
        _, (ada, bob) = await players_on(start_server, group.url, "ada bob", show_up_timeout=600)
        await rated_game(ada, bob)
        assert (await bob.GetProfile(name="ada")).profile.wins == 1


async def test_sentinel_and_its_primary_with_passwords_of_their_own(start_server):
    with RedisServer(password="one") as primary:
        watch = f"sentinel monitor main 127.0.0.1 {primary.port} 1", "sentinel auth-pass main one"
        with RedisServer(*watch, password="two", sentinel=True) as sentinel:
            hosts = f"127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}"
            url = f"redis+sentinel://:one@{hosts}/main?sentinel_password=two"
            assert await succeeds(register((await start_server(redis=url)).address, "Ada"))

            with pytest.raises(StartupError, match='no primary called "other"'):
                await start_server(redis=url.replace("main", "other"))
            with pytest.raises(StartupError, match="is a Sentinel"):
                await start_server(redis=f"redis://:two@127.0.0.1:{sentinel.port}")


async def test_a_redis_user_needs_the_channels_as_well_as_the_keys(start_server):
    with RedisServer("user seti on >secret ~seti:* +@all -@dangerous +info") as redis:
        url = redis.url.replace("//", "//seti:secret@")
        with pytest.raises(StartupError, match=r"Add &seti:\*"):
            await start_server(redis=url)

        redis.client.execute_command("ACL", "SETUSER", "seti", "&seti:*")

        _, (ada, bob) = await players_on(start_server, url, "ada bob", show_up_timeout=600)
        await rated_game(ada, bob)
        assert (await bob.GetProfile(name="ada")).profile.wins == 1


async def test_a_private_authority_need_not_meet_pythons_strict_checks(
    start_server, tmp_path, monkeypatch
):
    usual = ssl.create_default_context

    def as_from_python_3_13():
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    authority, tls = write_signed_certificate(tmp_path)
    with RedisServer(tls=tls, authority=authority) as redis:
        monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
        assert await succeeds(register((await start_server(redis=redis.url)).address, "Ada"))


async def test_a_certificate_for_another_host_is_refused_unless_the_url_allows_it(
    start_server, tmp_path
):
    with RedisServer(tls=write_certificate(tmp_path, host="127.0.0.9")) as redis:
        with pytest.raises(StartupError, match=r"mismatch.*ssl_check_hostname=false"):
            await start_server(redis=redis.url)
        server = await start_server(redis=f"{redis.url}&ssl_check_hostname=false")
        assert await succeeds(register(server.address, "Ada"))
