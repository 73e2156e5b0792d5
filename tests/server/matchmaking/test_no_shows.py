"""What it costs to keep staying away from matches, on both stores."""

import asyncio

import pytest

from seti.v1.errors_pb2 import ERROR_REASON_QUEUE_COOLDOWN
from seti.v1.game_pb2 import GAME_STATUS_ABORTED
from seti_cli.main import main
from seti_client import Client, LimitError
from seti_server.matchmaking.no_shows import cooldown_left
from seti_server.matchmaking.store import NO_SHOW_MEMORY_MS, NoShows
from tests.support.matchmaking import matched, next_of, players_on, queued, started
from tests.support.server_clients import PATIENCE, Caller, error_of, eventually, refusal, succeeds

OPERATOR = "the operator's own token"
PATIENT = {"queue_grace": 600, "show_up_timeout": 600, "no_show_cooldown": 3600}


@pytest.fixture
def service(start_server, store_url):
    async def start(**settings):
        servers, players = await players_on(
            start_server, store_url, "ada bob", **PATIENT | settings
        )
        return servers, *players

    return start


async def decline(absent, other):
    game = await matched([absent, other])
    await absent.LeaveGame(game_id=game.id)


async def is_let_in(player):
    stream = player.Queue(players=[4])
    let_in = await succeeds(stream.read())
    stream.cancel()
    await player.CancelTicket()
    return let_in


async def test_the_second_no_show_in_a_row_shuts_that_player_out_on_every_replica(service):
    servers, ada, bob = await service(show_up_timeout=0.05)

    async def stay_away(player):
        while await succeeds(next_of(player.Queue(players=[2]), "matched")):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(stay_away(ada), stay_away(bob))
    for server in servers:
        with refusal("QUEUE_COOLDOWN", "last 2 matches") as failure:
            await next_of(ada.at(server.address).Queue(), "matched")
        assert 3_000_000 < error_of(failure.value).retry_after_ms <= 3_600_000


async def test_declining_counts_and_those_who_were_let_down_pay_nothing(service):
    servers, ada, bob = await service()
    for _ in range(2):
        await decline(ada, bob)
    with refusal("QUEUE_COOLDOWN", "Queue again in"):
        await ada.Queue().read()
    assert (await next_of(bob.Queue(players=[2]), "waiting")).returned
    assert (await ada.CreateGame(settings={"players": 2})).game.id

    def counted():
        registries = [server.replica.metrics.registry for server in servers]
        return sum(r.get_sample_value("seti_queue_no_shows_total") for r in registries) == 2

    await eventually(counted)


async def test_showing_up_clears_the_count(service):
    _, ada, bob = await service()
    await decline(ada, bob)
    await started([ada, bob])
    await decline(ada, bob)
    assert await is_let_in(ada)


async def test_a_new_ticket_does_not_clear_the_count(service):
    _, ada, bob = await service()
    await decline(ada, bob)
    await queued(ada, players=[4])
    await ada.CancelTicket()
    await decline(ada, bob)
    assert not await is_let_in(ada)


async def test_a_cooldown_ends(service):
    _, ada, bob = await service(no_show_cooldown=0.2)
    for _ in range(2):
        await decline(ada, bob)
    await eventually(lambda: is_let_in(ada))


async def test_the_operator_can_turn_cooldowns_off(service):
    _, ada, bob = await service(no_show_cooldown=0)
    for _ in range(3):
        await decline(ada, bob)
    assert await is_let_in(ada)


async def test_keeping_only_built_in_bots_waiting_costs_nothing(service):
    _, ada, _ = await service()
    for _ in range(2):
        game = await next_of(ada.Queue(fill_after_ms=0), "matched")
        await ada.LeaveGame(game_id=game.id)
    assert await is_let_in(ada)


async def test_nobody_is_blamed_for_a_match_that_the_operator_aborts(service):
    servers, ada, bob = await service(admin_token=OPERATOR)
    for _ in range(2):
        game = await matched([ada, bob])
        aborted = await Caller(servers[0].address, OPERATOR).TerminateGame(game_id=game.id)
        assert aborted.game.status == GAME_STATUS_ABORTED
    assert await is_let_in(ada)


def test_a_cooldown_doubles_up_to_a_limit_and_runs_from_the_last_no_show():
    minutes = [cooldown_left(NoShows(count, 500), 500, 60_000) / 60_000 for count in range(11)]
    assert minutes == [0, 0, 1, 2, 4, 8, 16, 32, 64, 64, 64]
    assert [cooldown_left(NoShows(2, 500), now, 1000) for now in (900, 1500, 9999)] == [600, 0, 0]
    assert cooldown_left(NoShows(10**6, 0), 0, 3_600_000) == NO_SHOW_MEMORY_MS


async def test_the_sdk_and_the_bot_command_tell_of_a_cooldown(start_server, monkeypatch, capsys):
    [server], (ada, bob) = await players_on(start_server, None, "ada bob", **PATIENT)
    for _ in range(2):
        await decline(ada, bob)
    async with Client(server.address, token=ada.token) as client:
        with pytest.raises(LimitError) as refused:
            await client.find_match(2)
    assert refused.value.reason == ERROR_REASON_QUEUE_COOLDOWN
    assert 3000 < refused.value.retry_after <= 3600

    monkeypatch.setenv("SETI_TOKEN", ada.token)
    command = ["bot", "random", "--matchmake", "--name", "ada", "--server", server.address]
    assert await asyncio.to_thread(main, command) == 1
    assert "your last 2 matches, and others waited. Queue again in" in capsys.readouterr().err
