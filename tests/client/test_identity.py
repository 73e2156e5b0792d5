import asyncio
import json
import stat

import pytest

from seti_client import (
    Admin,
    AuthenticationError,
    Client,
    InvalidRequestError,
    NameTakenError,
    TokenFileError,
    UnavailableError,
)
from tests.client.relay import Relay
from tests.support.certificates import write_certificate

ADMIN_TOKEN = "an operator's long secret"


def token_files(config_dir):
    return sorted(config_dir.glob("tokens/*.json"))


@pytest.mark.parametrize("name", ["ada", "สมชาย" * 8, "../../x", "a/b\\c:*"])
async def test_a_name_is_registered_on_first_use_and_kept_privately(
    server, connect, config_dir, name
):
    first = await (await connect(server.address)).login(name)
    again = await (await connect(server.address)).login(f" {name.upper()} ")
    assert (first.id, first.name) == (again.id, name)
    (file,) = token_files(config_dir)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700


async def test_clients_that_start_together_share_one_registration(server, connect):
    clients = [await connect(server.address) for _ in range(4)]
    players = await asyncio.gather(*(client.login("ada") for client in clients))
    assert len({player.id for player in players}) == 1


async def test_a_token_is_found_under_any_address_of_its_server(server, relay, connect):
    player = await (await connect([server.address, relay.address])).login("ada")
    for address in (relay.address, server.address.replace("127.0.0.1", "localhost")):
        assert (await (await connect(address)).login("ada")).id == player.id


async def test_a_token_is_not_sent_to_another_server(server, relay, connect):
    await (await connect(server.address)).login("ada")
    with pytest.raises(NameTakenError, match="you have no token for it"):
        await (await connect(relay.address)).login("ada")


async def test_another_server_on_the_same_address_costs_nobody_their_token(start_server, connect):
    one, other = await start_server(), await start_server()
    async with Relay(one.address) as relay:
        players = []
        for server in (one, other, one, other):
            relay.target = server.address
            players.append((await (await connect(relay.address)).login("ada")).id)
    assert players[0] == players[2] != players[1] == players[3]


async def test_seti_token_overrides_and_is_never_saved(
    server, connect, bob, monkeypatch, config_dir
):
    monkeypatch.setenv("SETI_TOKEN", f"{bob.token}\n")
    client = await connect(server.address)
    assert (await client.login("ada")).name == "bob"
    assert not token_files(config_dir)
    assert (await client.login("ada", environment=False)).name == "ada"


@pytest.mark.parametrize("token", ["wrong", "ผิด", "two\nlines"])
async def test_a_wrong_seti_token_is_named_but_not_shown(server, connect, monkeypatch, token):
    monkeypatch.setenv("SETI_TOKEN", token)
    with pytest.raises(AuthenticationError, match="SETI_TOKEN") as refusal:
        await (await connect(server.address)).login("ada")
    assert token not in str(refusal.value)


async def test_a_rotated_token_is_saved(server, connect):
    client = await connect(server.address)
    player = await client.login("ada")
    old = client.token
    assert await client.rotate_token() != old
    assert (await (await connect(server.address)).login("ada")).id == player.id
    with pytest.raises(AuthenticationError):
        await client.with_token(old).get_player()


async def test_a_revoked_token_says_so(start_server, connect):
    server = await start_server(admin_token=ADMIN_TOKEN)
    await (await connect(server.address)).login("ada")
    await Admin(await connect(server.address, token=ADMIN_TOKEN)).reissue_token("ada")
    with pytest.raises(NameTakenError, match="saved token is no longer valid"):
        await (await connect(server.address)).login("ada")


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("{", "is damaged"),
        ("[]", "is damaged"),
        (json.dumps({"format": 1, "tokens": [1]}), "is damaged"),
        (json.dumps({"format": 2}), "format 2.*Upgrade"),
    ],
)
async def test_an_unreadable_token_file_is_refused_and_left_alone(
    server, connect, config_dir, content, saying
):
    await (await connect(server.address)).login("ada")
    (file,) = token_files(config_dir)
    file.write_text(content)
    with pytest.raises(TokenFileError, match=saying):
        await (await connect(server.address)).login("ada")
    assert file.read_text() == content


async def test_a_name_is_not_spent_when_its_token_could_not_be_saved(server, connect, config_dir):
    config_dir.write_text("a file where the folder should be")
    client = await connect(server.address)
    with pytest.raises(TokenFileError, match="SETI_CONFIG_DIR"):
        await client.login("ada")
    assert (await client.register("ada")).name == "ada"


@pytest.mark.parametrize(
    "address", ["", ",", "host", ":1", "h:0", "h:65536", "http://h:1", "a b:1"]
)
def test_a_malformed_address_is_refused_at_once(address):
    with pytest.raises(InvalidRequestError, match="HOST:PORT"):
        Client(address)


async def test_tls_works_with_the_right_authority_and_explains_each_mismatch(
    server, start_server, connect, tmp_path
):
    certificate, key = write_certificate(tmp_path)
    secure = await start_server(tls_cert=certificate, tls_key=key)
    assert (await (await connect(secure.address, ca=certificate)).login("ada")).name == "ada"

    async def refused(address, options, saying):
        with pytest.raises(UnavailableError, match=saying):
            await (await connect(address, **options)).get_catalog()

    mismatches = [
        (secure.address, {}, "give --tls"),
        (secure.address, {"tls": True}, "not trusted"),
        (secure.address.replace("127.0.0.1", "localhost"), {"tls": True}, "authority with --ca"),
        (server.address, {"tls": True}, "doesn't speak TLS"),
    ]
    # Each tries for a while before it gives up.
    await asyncio.gather(*(refused(*mismatch) for mismatch in mismatches))
    with pytest.raises(InvalidRequestError, match="no certificate"):
        Client(secure.address, ca=key)
    with pytest.raises(InvalidRequestError, match="can't read"):
        Client(secure.address, ca=tmp_path / "missing.pem")
