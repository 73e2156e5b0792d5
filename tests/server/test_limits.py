import asyncio
import time
from ipaddress import ip_network

import pytest

from seti_server.limits import client_address
from tests.support.server_clients import (
    Caller,
    ada_and_bob,
    error_of,
    eventually,
    reason_of,
    refusal,
    register,
    start_game,
    succeeds,
)

TWO = {"players": 2}


async def test_streams_past_the_limit_are_refused_until_one_closes(start_server):
    address = (await start_server(max_streams_per_player=2)).address
    ada, bob = await ada_and_bob(address)
    game_id = await start_game([ada, bob])
    streams = [await player.attach(game_id) for player in (ada, ada, bob)]
    for stream in streams:
        await stream.update()

    with refusal("LIMIT_REACHED", "2 open streams"):
        await ada.WatchGame(game_id=game_id).read()

    await (await bob.attach(game_id)).update()
    streams[0].call.cancel()
    await eventually(lambda: succeeds(ada.WatchGame(game_id=game_id).read()))


async def test_games_past_the_limit_are_refused_until_one_ends(start_server, store_url):
    address = (await start_server(redis=store_url, max_games_per_player=2)).address
    ada, bob = await ada_and_bob(address)
    first, second = [(await bob.CreateGame(settings={"players": 3})).game for _ in range(2)]
    own = (await ada.CreateGame(settings=TWO, request_id="mine")).game
    await ada.JoinGame(game_id=first.id)

    with refusal("LIMIT_REACHED", "2 unfinished games"):
        await ada.CreateGame(settings=TWO)
    with refusal("LIMIT_REACHED"):
        await ada.JoinGame(game_id=second.id)

    assert (await ada.CreateGame(settings=TWO, request_id="mine")).game == own
    await ada.LeaveGame(game_id=first.id)
    await ada.JoinGame(game_id=second.id)
    await ada.AbortGame(game_id=own.id)
    await eventually(lambda: succeeds(ada.CreateGame(settings=TWO)))


async def test_invitations_use_up_nobodys_allowance(start_server):
    address = (await start_server(max_games_per_player=1)).address
    ada, bob = await ada_and_bob(address)
    await bob.CreateGame(seats=[{"player_name": "Ada"}, {}])
    assert await succeeds(ada.CreateGame(settings=TWO))


async def test_a_flood_of_calls_is_refused_and_harms_nobody_else(start_server):
    server = await start_server(calls_per_second=1)
    ada, bob = [
        Caller(server.address, (await server.replica.players.register(name))[1])
        for name in ("Ada", "Bob")
    ]

    with refusal("RATE_LIMITED") as failure:
        for _ in range(1000):
            await ada.GetPlayer()

    assert 0 < error_of(failure.value).retry_after_ms <= 1000
    assert await succeeds(bob.GetPlayer())
    await eventually(lambda: succeeds(ada.GetPlayer()))


async def test_a_flood_of_wrong_tokens_counts_against_the_address_and_not_its_players(start_server):
    server = await start_server(calls_per_second=1)
    ada = Caller(server.address, (await server.replica.players.register("Ada"))[1])

    calls = [Caller(server.address, "wrong").GetPlayer() for _ in range(50)]
    failures = await asyncio.gather(*calls, return_exceptions=True)

    assert {reason_of(error_of(f)) for f in failures} == {"UNAUTHENTICATED", "RATE_LIMITED"}
    assert await succeeds(ada.GetPlayer())


async def test_a_flood_of_refused_answers_ends_the_stream(start_server):
    address = (await start_server(calls_per_second=3)).address
    ada, bob = await ada_and_bob(address)
    game = (await bob.CreateGame(seats=[{"player_name": "Ada"}, {}], organise_only=True)).game
    stream = await ada.attach(game.id)
    await stream.update()
    with refusal("RATE_LIMITED"):
        for _ in range(1000):
            await stream.answer(0, action_index=0)


def from_address(server, forwarded_for):
    return Caller(server.address, metadata=[("x-forwarded-for", forwarded_for)])


async def test_behind_a_trusted_proxy_each_client_has_its_own_limit(start_server):
    server = await start_server(registrations_per_minute=1, trusted_proxies="127.0.0.0/8")
    await from_address(server, "192.0.2.1").RegisterPlayer(name="Ada")
    await from_address(server, "192.0.2.2").RegisterPlayer(name="Bob")
    with refusal("RATE_LIMITED", "registrations"):
        await from_address(server, "192.0.2.3, 192.0.2.1").RegisterPlayer(name="Eve")


async def test_an_address_gets_only_its_days_accounts(start_server):
    server = await start_server(registrations_per_day=2, trusted_proxies="127.0.0.0/8")
    for name in ("Ada", "Bob"):
        await from_address(server, "192.0.2.1").RegisterPlayer(name=name)
    with refusal("RATE_LIMITED", "registrations") as failure:
        await from_address(server, "192.0.2.1").RegisterPlayer(name="Eve")
    assert error_of(failure.value).retry_after_ms > 11 * 3_600_000
    await from_address(server, "192.0.2.2").RegisterPlayer(name="Eve")


async def test_without_a_trusted_proxy_the_header_is_ignored(start_server):
    server = await start_server(registrations_per_minute=1)
    await from_address(server, "192.0.2.1").RegisterPlayer(name="Ada")
    with refusal("RATE_LIMITED"):
        await from_address(server, "192.0.2.2").RegisterPlayer(name="Bob")


@pytest.mark.parametrize(
    ("peer", "headers", "expected"),
    [
        ("ipv4:192.0.2.9:4000", ["192.0.2.1"], "192.0.2.9"),
        ("ipv4:10.0.0.1:4000", [], "10.0.0.1"),
        ("ipv4:10.0.0.1:4000", ["192.0.2.7", "192.0.2.1:555, 10.0.0.2"], "192.0.2.1"),
        ("ipv4:10.0.0.1:4000", ["192.0.2.7, unknown"], "10.0.0.1"),
        ("ipv6:%5B::ffff:10.0.0.1%5D:4000", ["2001:db8::5"], "2001:db8::/64"),
        ("ipv6:%5B2001:db8::1:2%5D:4000", [], "2001:db8::/64"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_not_trusted(peer, headers, expected):
    assert client_address(peer, headers, [ip_network("10.0.0.0/8")]) == expected


async def test_a_large_reply_counts_as_many_calls(start_server):
    nobody = Caller((await start_server(calls_per_second=20)).address)
    with refusal("RATE_LIMITED"):
        for _ in range(19):
            await nobody.GetCatalog()


async def test_a_game_that_was_counted_but_never_made_does_not_lock_a_player_out(
    start_server, redis_url, redis_server
):
    ada = await register(
        (await start_server(redis=redis_url, max_games_per_player=2)).address, "Ada"
    )
    real = (await ada.CreateGame(settings=TWO)).game
    tomorrow = (time.time() + 24 * 3600) * 1000
    redis_server.client.zadd(f"seti:held:{ada.id}", {"0123456789": tomorrow, real.id: tomorrow})

    await ada.CreateGame(settings=TWO)

    with refusal("LIMIT_REACHED"):
        await ada.CreateGame(settings=TWO)
