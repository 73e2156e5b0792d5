import asyncio
import uuid

import pytest

from seti_server.players.names import earlier_name_key
from tests.support.server_clients import Caller, error_of, eventually, reason_of, refusal, register

ADMIN = "the operator's own token"


async def test_a_token_says_who_is_calling(ada, bob):
    assert (await ada.GetPlayer()).player == ada.account
    assert (await ada.GetPlayer(name="bob")).player == bob.account
    with refusal("PLAYER_NOT_FOUND", '"Cy"'):
        await ada.GetPlayer(name="Cy")


@pytest.mark.parametrize(
    "name", ["สมชาย ใจดี", "李雷", "می\u200cشود", "👩\u200d🚀", "{p3}:*", "<b>=1+1", "x" * 40]
)
async def test_a_name_in_any_script_is_kept_as_it_is(server, name):
    player = await register(server.address, f" {name} ")
    assert (await player.GetPlayer(name=name)).player.name == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u2800",
        "x" * 41,
        "x" * 9000,
        "a\n",
        "\x00",
        "\x1b[2J",
        "\u202eadA",
    ],
    ids=lambda name: ascii(name[:8]),
)
async def test_an_empty_long_or_controlling_name_is_refused(server, name):
    with refusal("INVALID_REQUEST") as failure:
        await register(server.address, name)
    assert failure.value.details().isprintable()


@pytest.mark.parametrize("double", ["zoë x", "ZOË X", "Zoe\u0308  X", "\uff3aoë X", "Zo\u200bë X"])
async def test_a_name_that_only_looks_different_is_taken(server, double):
    await register(server.address, "Zoë X")
    with refusal("NAME_TAKEN"):
        await register(server.address, double)


@pytest.mark.parametrize(
    "double",
    ["Zoë X\u2800", "Zoë\u2800X", "Zoe\u200d\u0308 X", "Z\u17b4oë X\u180b", "Zoë X\U000e0f00"],
    ids=ascii,
)
async def test_what_draws_nothing_does_not_make_a_new_name(server, double):
    first = await register(server.address, double)
    with refusal("NAME_TAKEN"):
        await register(server.address, "Zoë X")
    assert (await first.GetPlayer(name="Zoë X")).player == first.account


@pytest.mark.parametrize("name", ["greedy", " Random", "search\u2800", "\uff47reedy"], ids=ascii)
async def test_the_names_of_the_built_in_bots_are_taken(server, name):
    with refusal("NAME_TAKEN", "built-in bot"):
        await register(server.address, name)


@pytest.mark.parametrize("name", ["ada\u2800", "greedy", "\u2800"], ids=ascii)
async def test_a_name_that_could_be_registered_before_keeps_working(
    start_server, monkeypatch, name
):
    address = (await start_server(admin_token=ADMIN)).address
    ada = await register(address, "ada")
    with monkeypatch.context() as earlier:
        earlier.setattr("seti_server.players.players.checked_name", str)
        earlier.setattr("seti_server.players.players.name_key", earlier_name_key)
        player = await register(address, name)

    assert (await ada.GetPlayer(name=name)).player == player.account
    token = (await player.RotateToken()).token
    assert (await Caller(address, token).GetPlayer()).player == player.account
    assert (await Caller(address, ADMIN).BanPlayer(name=name)).player.id == player.id
    assert (await ada.GetPlayer(name="ada")).player == ada.account


async def test_of_many_who_ask_for_one_name_one_gets_it(address):
    tries = [register(address, "Ada") for _ in range(10)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    refused = [reason_of(error_of(each)) for each in outcomes if not isinstance(each, Caller)]
    assert refused == ["NAME_TAKEN"] * 9


async def test_a_registration_whose_reply_was_lost_can_be_repeated(address):
    nobody, request_id = Caller(address), str(uuid.uuid4())
    first = await nobody.RegisterPlayer(name="Ada", request_id=request_id)

    again = await nobody.RegisterPlayer(name="Ada", request_id=request_id)

    assert (await Caller(address, again.token).GetPlayer()).player == first.player
    for other in ("", str(uuid.uuid4())):
        with refusal("NAME_TAKEN"):
            await nobody.RegisterPlayer(name="Ada", request_id=other)
    with refusal("INVALID_REQUEST", "request_id"):
        await nobody.RegisterPlayer(name="Bob", request_id="1")
    await Caller(address, again.token).RotateToken()
    with refusal("NAME_TAKEN"):
        await nobody.RegisterPlayer(name="Ada", request_id=request_id)


async def test_redis_holds_no_token(start_server, redis_url, redis_server):
    ada = await register((await start_server(redis=redis_url)).address, "Ada")
    (key,) = redis_server.client.keys("seti:player:*")
    assert ada.token.rpartition("_")[2].encode() not in key + redis_server.client.get(key)
    assert redis_server.client.ttl(key) > 0


async def test_rotation_retires_the_old_token_and_its_streams_everywhere(start_server, redis_url):
    here, there = [(await start_server(redis=redis_url)).address for _ in range(2)]
    ada = await register(here, "Ada")
    game = (await ada.CreateGame(settings={"players": 2})).game
    stream = await ada.at(there).attach(game.id)
    await stream.update()

    token = (await ada.RotateToken()).token

    with refusal("UNAUTHENTICATED"):
        await ada.GetPlayer()
    with refusal("UNAUTHENTICATED"):
        await stream.update()
    with refusal("UNAUTHENTICATED"):
        await ada.at(there).GetPlayer()
    assert (await Caller(there, token).GetPlayer()).player.id == ada.id


async def test_a_rotation_can_be_repeated_only_with_its_id_and_while_its_token_holds(address, ada):
    request_id = "a random secret of the client"
    token = (await ada.RotateToken(request_id=request_id)).token

    assert (await ada.RotateToken(request_id=request_id)).token == token
    for other in ("", "another secret, just as random"):
        with refusal("UNAUTHENTICATED"):
            await ada.RotateToken(request_id=other)
    renewed = Caller(address, token)
    with refusal("INVALID_REQUEST"):
        await renewed.RotateToken(request_id="guessable")
    await renewed.RotateToken()
    with refusal("UNAUTHENTICATED"):
        await ada.RotateToken(request_id=request_id)


async def test_the_operator_creates_players_when_registration_is_closed(start_server, store_url):
    server = await start_server(redis=store_url, admin_token=ADMIN, registration="closed")
    operator = Caller(server.address, ADMIN)
    with refusal("REGISTRATION_CLOSED"):
        await register(server.address, "Ada")

    first = await operator.CreatePlayer(name="Ada")
    second = await operator.ReissueToken(name="ada")

    assert (await Caller(server.address, second.token).GetPlayer()).player == first.player
    with refusal("UNAUTHENTICATED"):
        await Caller(server.address, first.token).GetPlayer()
    with refusal("PLAYER_NOT_FOUND"):
        await operator.ReissueToken(name="Bob")


@pytest.mark.parametrize("method", ["WatchGame", "WatchInbox"])
async def test_a_stream_that_is_ended_during_its_first_message_is_told_why(server, method):
    replica = server.replica
    for steps in range(6):
        player = await register(server.address, f"Player {steps}")
        game = (await player.CreateGame(settings={"players": 2})).game
        await eventually(lambda: not replica.metrics.registry.get_sample_value("seti_streams"))
        stream = getattr(player, method)(**{"game_id": game.id} if method == "WatchGame" else {})
        # The moment lasts a few steps of the event loop, so any real sleep would miss it.
        while not replica.metrics.registry.get_sample_value("seti_streams"):  # noqa: ASYNC110
            await asyncio.sleep(0)
        for _ in range(steps):
            await asyncio.sleep(0)

        await replica.players.set_banned(player.name, True)

        with refusal("BANNED"):
            async with asyncio.timeout(60):
                _ = [message async for message in stream]


async def test_a_ban_ends_streams_and_refuses_calls_until_it_is_lifted(start_server, store_url):
    address = (await start_server(redis=store_url, admin_token=ADMIN)).address
    operator, ada = Caller(address, ADMIN), await register(address, "Ada")
    stream = await ada.attach((await ada.CreateGame(settings={"players": 2})).game.id)
    await stream.update()

    assert (await operator.BanPlayer(name="Ada")).player.banned

    with refusal("BANNED"):
        await stream.update()
    with refusal("BANNED"):
        await ada.GetPlayer()
    with refusal("NAME_TAKEN"):
        await register(address, "Ada")
    await operator.UnbanPlayer(name="Ada")
    assert not (await ada.GetPlayer()).player.banned


async def test_an_idle_players_name_goes_to_a_new_player_with_a_new_id(start_server, store_url):
    server = await start_server(redis=store_url, player_retention=0.05)
    old = await register(server.address, "Ada")

    async def expired():
        return await server.replica.players.get(old.id) is None

    await eventually(expired)
    new = await Caller(server.address, old.token).RegisterPlayer(name="Ada")
    assert new.player.id != old.id
    with refusal("UNAUTHENTICATED"):
        await old.GetPlayer()
