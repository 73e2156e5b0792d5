"""Only the operator's pools are rated, and there is no other way to a rated game."""

import pytest

import seti_engine as engine
from seti_server import StartupError, embedded_server
from tests.support.matchmaking import (
    finish,
    matched,
    names,
    next_of,
    pass_first_round,
    players_on,
    queued,
    rated_game,
    started,
)
from tests.support.server_clients import Caller, eventually, register, start_game

FAST = {"bank_ms": 300_000, "increment_ms": 5000}
SLOW = {"bank_ms": 1_800_000, "increment_ms": 30_000}
UNUSUAL = {"bank_ms": 301_000, "increment_ms": 5000}


async def test_anyone_can_list_the_pools_and_how_many_wait_in_each(start_server, store_url):
    servers, players = await players_on(start_server, store_url, "a b c d", queue_grace=600)
    for player, clock in zip(players, (SLOW, SLOW, FAST, UNUSUAL), strict=True):
        await queued(player, players=[4], time_control=clock)
    pools = (await Caller(servers[-1].address).ListPools()).pools
    assert [(p.name, p.time_control.bank_ms, p.waiting) for p in pools] == [
        ("fast", 300_000, 1),
        ("slow", 1_800_000, 2),
        ("untimed", 0, 0),
    ]
    assert all(pool.rules == engine.parse_rules("house") for pool in pools)


async def test_the_counts_follow_the_queue_without_reading_it_for_every_call(server, monkeypatch):
    ada = await register(server.address, "ada")

    async def waiting():
        return sum(pool.waiting for pool in (await ada.ListPools()).pools)

    monkeypatch.setattr("seti_server.matchmaking.waiting_tickets.COUNTS_LAST", 600)
    assert await waiting() == 0
    await queued(ada)
    assert await waiting() == 0
    monkeypatch.setattr("seti_server.matchmaking.waiting_tickets.COUNTS_LAST", 0.01)
    assert await eventually(waiting) == 1


async def test_an_unusual_clock_gets_its_game_and_no_rating(start_server, store_url):
    _, (ada, bob) = await players_on(start_server, store_url, "ada bob")
    game = await started([ada, bob], time_control=UNUSUAL)
    await pass_first_round(game.id, [ada, bob])
    await finish(game.id, ada, bob)
    assert (game.rated, game.settings.time_control.bank_ms) == (False, 301_000)
    assert not (await ada.ListLeaderboard()).profiles


@pytest.mark.parametrize(
    ("rules", "clock", "pool"),
    [
        ("house", FAST, "fast"),
        (f"house,revision={engine.RULES_REVISION}", FAST, "fast"),
        ("house", None, "untimed"),
        ("house", FAST | {"increment_ms": 5001}, ""),
        ("house,revision=1", FAST, ""),
        ("house,venus-signal=off", FAST, ""),
        ("publisher", FAST, ""),
    ],
)
async def test_a_ticket_is_told_whether_its_pool_is_rated(start_server, rules, clock, pool):
    _, (ada, bob) = await players_on(start_server, None, "ada bob")
    criteria = {"rules": engine.parse_rules(rules), "time_control": clock}
    status = await next_of(ada.Queue(players=[2], **criteria), "waiting")
    assert (status.HasField("pool"), status.pool) == (True, pool)
    assert (await matched([ada, bob], **criteria)).rated == bool(pool)


async def test_an_unusual_table_size_keeps_nobody_out(start_server):
    _, (ada, bob, stranger) = await players_on(start_server, None, "ada bob stranger")
    for friend in (ada, bob):
        await queued(friend, players=[3])
    assert names(await next_of(stranger.Queue(), "matched")) == ["ada", "bob", "stranger"]


async def test_waiting_for_bots_is_no_way_past_the_window_of_skill(start_server, monkeypatch):
    monkeypatch.setattr("seti_server.matchmaking.pairing.QUIET_PATIENCE_MS", 10**9)
    [server], (ada, bob) = await players_on(
        start_server, None, "ada bob", queue_patience=10**6, queue_grace=10**6
    )
    await rated_game(ada, bob)
    for player in (ada, bob):
        await queued(player, players=[2], fill_after_ms=600_000)
    assert not (await ada.ListGames(status="GAME_STATUS_WAITING")).games

    # Both waits end between two passes.
    clock = server.replica.clock
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda partition: now(partition) + 600_000)
    game = await next_of(ada.Queue(players=[2], fill_after_ms=600_000), "matched")
    assert (names(game), game.rated) == (["ada", "bob"], False)


async def test_a_created_game_is_unrated_even_with_a_pools_rules_and_clock(start_server):
    _, players = await players_on(start_server, None, "ada bob")
    game_id = await start_game(players, time_control=FAST)
    assert not (await players[0].GetGame(game_id=game_id)).game.rated


async def test_the_operator_names_the_pools(start_server):
    named = " Club:1h+1.5:publisher,revision=1\n open:NONE "
    _, players = await players_on(start_server, None, "ada bob cyd dan", rated_pools=named)
    club, untimed = (await players[0].ListPools()).pools
    assert (club.name, engine.rules_name(club.rules)) == ("club", "publisher,revision=1")
    assert (club.time_control.increment_ms, untimed.HasField("time_control")) == (1500, False)
    assert (await matched(players[:2], rules=club.rules, time_control=club.time_control)).rated
    assert not (await matched(players[2:], time_control=FAST)).rated


async def test_the_operator_can_rate_nothing(start_server):
    _, players = await players_on(start_server, None, "ada bob", rated_pools="none")
    assert not (await players[0].ListPools()).pools
    assert not (await matched(players)).rated


@pytest.mark.parametrize(
    ("pools", "saying"),
    [
        ("300+5", "NAME:CLOCK"),
        ("ก:300+5", "NAME:CLOCK"),
        ("a:300+5,b:600+5", "not a clock|unknown rules"),
        ("a:soon", "not a clock"),
        ("a:10ms", "100 ms to 7 days"),
        ("a:999999d", "far too long"),
        ("a:300:hose", 'Did you mean "house"'),
        ("a:300:revision=2", "revision 1 of the rules at most"),
        ("a:300 a:600", "another pool has that name"),
        ("a:300 b:5m:revision=1", '"a" has the same rules and clock'),
        (" ", "or write none"),
        (" ".join(f"p{n}:{n + 1}" for n in range(33)), "1 to 32 pools"),
    ],
    ids=lambda value: value[:24],
)
async def test_pools_that_cannot_be_are_refused_at_the_start(pools, saying):
    with pytest.raises(StartupError, match=f"--rated-pools: .*({saying})"):
        async with embedded_server(rated_pools=pools, rules_revision=1):
            pass
