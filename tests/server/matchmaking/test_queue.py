"""The queue, through its service, on both stores."""

import asyncio

import grpc
import pytest

import seti_engine as engine
from seti.v1 import game_pb2
from tests.support.matchmaking import (
    finish,
    matched,
    names,
    next_of,
    players_on,
    queued,
    rated_game,
    started,
)
from tests.support.server_clients import eventually, play_out, refusal, register

BLITZ = {"bank_ms": 600_000, "increment_ms": 2000}
PATIENT = {"queue_grace": 600, "show_up_timeout": 600}


@pytest.fixture
def service(start_server, store_url):
    async def start(names, **settings):
        return await players_on(start_server, store_url, names, **PATIENT | settings)

    return start


def metric(server, name):
    return server.replica.metrics.registry.get_sample_value(name)


async def test_players_get_a_rated_game_with_the_settings_that_they_asked_for(service):
    _, (ada, bob, cyd) = await service("ada bob cyd", rated_pools="blitz:10m+2s:publisher")
    rules = engine.parse_rules("publisher")
    first = ada.Queue(players=[3, 4], rules=rules, time_control=BLITZ)
    status = await next_of(first, "waiting")
    assert (status.queue_length, status.skill, status.HasField("fill_in_ms")) == (1, 25, False)
    others = [p.Queue(players=[3], rules=rules, time_control=BLITZ) for p in (bob, cyd)]
    game = await next_of(first, "matched")
    assert [(await next_of(stream, "matched")).id for stream in others] == [game.id] * 2
    assert await first.code() == grpc.StatusCode.OK
    assert (names(game), game.rated) == (["ada", "bob", "cyd"], True)
    assert game.settings == game_pb2.GameSettings(players=3, rules=rules, time_control=BLITZ)


async def test_only_equal_rules_and_clocks_meet_however_they_are_spelt(service):
    _, (ada, bob, cyd, dan) = await service("ada bob cyd dan")
    await queued(ada, time_control=BLITZ)
    await queued(bob, rules=engine.parse_rules("publisher"))
    await queued(cyd, rules=engine.parse_rules("house"), players=[2, 2])
    assert names(await next_of(dan.Queue(), "matched")) == ["cyd", "dan"]


async def test_the_nearer_rating_is_matched(service, store_url, monkeypatch):
    if store_url:
        # On a loaded machine the lead may pass to the other replica, which has seen no footfall.
        monkeypatch.setattr("seti_server.matchmaking.pairing.QUIET_PATIENCE_MS", 10**9)
    _, (ada, bob, cyd, dan) = await service("ada bob cyd dan", queue_patience=10**6)
    await rated_game(ada, bob)
    await rated_game(cyd, dan)
    winner, loser = await queued(ada, players=[2]), await queued(bob, players=[2])
    assert names(await next_of(dan.Queue(players=[2]), "matched")) == ["bob", "dan"]
    assert names(await next_of(loser, "matched")) == ["bob", "dan"]
    winner.cancel()


@pytest.mark.parametrize("queue_patience", [0.5, 10**6])
async def test_distant_ratings_meet_after_a_wait_or_if_nobody_else_queues(service, queue_patience):
    _, (ada, bob, cyd) = await service("ada bob cyd", queue_patience=queue_patience)
    await rated_game(ada, bob)
    if queue_patience < 1:
        await rated_game(ada, cyd)
    skills = [(await player.GetProfile()).profile.rating.mu for player in (ada, bob)]
    assert skills[0] - skills[1] > 4
    assert names(await matched([ada, bob])) == ["ada", "bob"]


@pytest.mark.parametrize(
    ("criteria", "saying"),
    [
        ({"players": [2, 5]}, "no tables for 5"),
        ({"players": [1]}, "no tables for 1"),
        ({"time_control": {"increment_ms": 5}}, "A time bank is"),
        ({"fill_after_ms": 2**32 - 1}, "an hour"),
    ],
)
async def test_impossible_criteria_are_refused_with_the_reason(server, criteria, saying):
    ada = await register(server.address, "ada")
    with refusal("INVALID_REQUEST", saying):
        await ada.Queue(**criteria).read()


async def test_a_player_with_no_room_for_a_game_gets_no_ticket(service):
    _, (ada,) = await service("ada", max_games_per_player=1)
    await ada.CreateGame(settings={"players": 2})
    with refusal("LIMIT_REACHED"):
        await ada.Queue().read()


async def test_queueing_twice_gives_one_ticket(service):
    servers, (ada, bob) = await service("ada bob")
    twice = [ada.Queue(players=[2]), ada.at(servers[-1].address).Queue(players=[2])]
    assert [(await next_of(stream, "waiting")).queue_length for stream in twice] == [1, 1]
    game = await next_of(bob.Queue(), "matched")
    assert [(await next_of(stream, "matched")).id for stream in twice] == [game.id] * 2


async def test_other_criteria_replace_a_ticket(service):
    servers, (ada, bob, cyd) = await service("ada bob cyd")
    old = await queued(ada, players=[2])
    new = await queued(ada.at(servers[-1].address), players=[3])
    assert (await next_of(old, "withdrawn")).replaced
    for stream in (new, bob.Queue(), cyd.Queue(players=[3])):
        assert names(await next_of(stream, "matched")) == ["ada", "bob", "cyd"]


async def test_a_cancelled_ticket_is_not_matched(service):
    servers, (ada, bob, cyd) = await service("ada bob cyd")
    stream = await queued(ada)
    for _ in range(2):
        assert not (await ada.at(servers[-1].address).CancelTicket()).HasField("matched")
    assert not (await next_of(stream, "withdrawn")).replaced
    assert names(await matched([bob, cyd])) == ["bob", "cyd"]


@pytest.mark.slow
async def test_a_ticket_lives_with_its_stream_and_ends_after_it(service):
    servers, (ada,) = await service("ada", queue_grace=0.3)
    stream = await queued(ada)
    await next_of(stream, "waiting", lambda status: status.waited_ms > 1000)
    await eventually(lambda: all(metric(s, "seti_queue_tickets") == 1 for s in servers))
    await eventually(lambda: metric(servers[0], "seti_queue_oldest_ticket_seconds") > 1)
    stream.cancel()
    await eventually(lambda: all(metric(s, "seti_queue_tickets") == 0 for s in servers))
    assert metric(servers[0], "seti_queue_oldest_ticket_seconds") == 0


async def test_a_player_who_reconnects_learns_of_the_match_made_meanwhile(service):
    servers, (ada, bob) = await service("ada bob")
    (await queued(ada)).cancel()
    game = await next_of(bob.Queue(), "matched")
    assert (await next_of(ada.at(servers[-1].address).Queue(), "matched")).id == game.id


async def test_after_joining_a_match_a_player_can_queue_for_another(service):
    _, players = await service("ada bob")
    games = [await started(players) for _ in range(3)]
    assert len({game.id for game in games}) == 3


@pytest.mark.slow
async def test_after_a_no_show_the_others_return_to_the_front(service):
    _, (ada, bob, cyd) = await service("ada bob cyd", show_up_timeout=3, no_show_cooldown=0)

    async def ada_alone_shows_up():
        game = await matched([ada, bob])
        stream = await ada.attach(game.id)
        ended = (await stream.update(lambda u: u.status == game_pb2.GAME_STATUS_ABORTED)).game
        # On a loaded machine even she can be late.
        return any(seat.status == game_pb2.SEAT_STATUS_JOINED for seat in ended.seats) and ended

    game = await eventually(ada_alone_shows_up)
    assert (game.abort_reason, game.rated) == (game_pb2.ABORT_REASON_NOT_STARTED, False)
    status = await next_of(ada.Queue(players=[2]), "waiting")
    assert (status.returned, status.queue_length) == (True, 1)
    assert status.waited_ms >= 2000
    assert names(await next_of(cyd.Queue(), "matched")) == ["ada", "cyd"]
    assert not (await ada.ListLeaderboard()).profiles


async def test_a_late_cancellation_names_the_match_and_declining_returns_the_others(service):
    _, (ada, bob, cyd, dan) = await service("ada bob cyd dan")
    game = await matched([ada, bob, cyd])
    await bob.JoinGame(game_id=game.id)
    assert (await ada.CancelTicket()).matched.id == game.id
    await ada.LeaveGame(game_id=game.id)
    assert names(await next_of(dan.Queue(players=[3]), "matched")) == ["bob", "cyd", "dan"]


async def test_a_player_who_has_queued_again_moves_up_with_the_new_ticket(service):
    _, (ada, bob) = await service("ada bob", heartbeat_interval=0.05)
    game = await matched([ada, bob])
    await ada.JoinGame(game_id=game.id)
    stream = await queued(ada, players=[4])
    await bob.LeaveGame(game_id=game.id)
    assert (await next_of(stream, "waiting", lambda status: status.returned)).queue_length == 1


async def test_bots_fill_a_table_after_the_wait_and_the_game_is_unrated(service):
    _, (ada,) = await service("ada", fill_bot="random")
    game = await next_of(ada.Queue(players=[3], fill_after_ms=100), "matched")
    assert (names(game), game.rated) == (["ada", "random", "random"], False)
    assert (await play_out(ada, game.id)).status == game_pb2.GAME_STATUS_FINISHED
    await finish(game.id, ada)
    assert not (await ada.ListHistory()).games[0].HasField("rating_after")
    assert (await ada.GetProfile()).profile.rated_games == 0


async def test_seats_do_not_follow_the_order_of_the_queue(server):
    ada, bob = [await register(server.address, name) for name in ("ada", "bob")]
    first_seats = set()

    async def both_have_sat_first():
        stream = await queued(ada)
        game = await next_of(bob.Queue(), "matched")
        await next_of(stream, "matched")
        await asyncio.gather(*(player.JoinGame(game_id=game.id) for player in (ada, bob)))
        first_seats.add(game.seats[0].name)
        return len(first_seats) == 2

    await eventually(both_have_sat_first)
