"""Clocks, resigning and expiry. The rules are tested on a draft, where time is a plain number."""

import pytest

import seti_engine as engine
from seti.v1 import game_pb2 as table
from seti.v1.player_service_pb2 import Account
from seti.v1.record_pb2 import SEAT_ENDING_FINISHED, SEAT_ENDING_RESIGNED, SEAT_ENDING_TIMED_OUT
from seti_records import verify_record
from seti_server.games.pending_commit import PendingCommit
from seti_server.games.plans import GamePlan, planned_game
from seti_server.games.snapshots import clocks_at
from tests.support.server_clients import (
    OVER,
    ada_and_bob,
    eventually,
    play_out,
    refusal,
    register,
    start_game,
    to_act,
)

BANK, INCREMENT, START = 60_000, 2_000, 1_000_000


def timed_game():
    clock = {"bank_ms": BANK, "increment_ms": INCREMENT}
    settings = table.GameSettings(players=2, seed=b"seed", time_control=clock)
    draft = PendingCommit(
        planned_game(GamePlan(settings, [None] * 2, table.GAME_ORIGIN_LOBBY), "g"), START
    )
    for name in "ab":
        draft.join(Account(id=name, name=name))
    draft.seal(abandon_ms=0)
    return draft.stored


def act(stored, now):
    draft = PendingCommit(stored, now)
    assert not draft.enforce_deadline()
    draft.answer(engine.autopilot(stored.state), 0)
    draft.seal(abandon_ms=0)


def test_only_the_seat_to_act_is_charged_and_each_turn_earns_one_increment():
    stored, now, expected = timed_game(), START, [BANK, BANK]
    while not engine.is_over(stored.state):
        seat, turn = engine.to_act(stored.state), stored.state.table.turn.number
        assert stored.deadline == now + expected[seat]
        now += 700
        expected[seat] -= 700
        assert clocks_at(stored, now) == expected
        act(stored, now)
        if stored.state.table.turn.number != turn:
            expected[stored.state.table.turn.seat] += INCREMENT
        assert list(stored.clocks_ms) == expected
    assert clocks_at(stored, now + 5000) == expected


def test_a_seat_times_out_at_its_deadline_and_not_before():
    stored = timed_game()
    seat = engine.to_act(stored.state)
    assert not PendingCommit(stored, START + BANK - 1).enforce_deadline()

    assert PendingCommit(stored, START + BANK).enforce_deadline()

    assert stored.game.seats[seat].status == table.SEAT_STATUS_TIMED_OUT
    assert stored.clocks_ms[seat] == 0
    assert engine.to_act(stored.state) != seat


def test_a_seat_does_not_pay_for_the_time_that_its_answer_waited():
    stored = timed_game()
    seat = engine.to_act(stored.state)
    late = PendingCommit(stored, START + BANK + 5000, delay=5700)

    assert not late.enforce_deadline()
    late.answer(engine.autopilot(stored.state), 0)

    assert list(clocks_at(stored, late.now))[seat] == 700
    assert clocks_at(stored, late.now)[1 - seat] == BANK


def test_abandoning_a_rated_game_loses_it():
    stored = timed_game()
    stored.ClearField("clocks_ms")
    stored.game.rated, seat = True, engine.to_act(stored.state)

    assert PendingCommit(stored, stored.deadline).enforce_deadline()

    assert stored.game.status == table.GAME_STATUS_RUNNING
    assert stored.game.seats[seat].status == table.SEAT_STATUS_TIMED_OUT


def test_the_last_seat_left_in_a_rated_game_wins_it_even_if_its_time_runs_out():
    stored = timed_game()
    stored.game.rated = True
    resigning = PendingCommit(stored, START)
    resigning.put_out(0, table.SEAT_STATUS_RESIGNED)
    resigning.seal(abandon_ms=0)

    assert PendingCommit(stored, stored.deadline).enforce_deadline()

    assert [(result.rank, result.ending) for result in stored.game.results] == [
        (2, SEAT_ENDING_RESIGNED),
        (1, SEAT_ENDING_FINISHED),
    ]


def test_a_clock_that_has_stepped_back_gives_no_time():
    stored = timed_game()
    assert clocks_at(stored, START - 500) == [BANK, BANK]


async def game_when(player, game_id, condition):
    async def reached():
        game = (await player.GetGame(game_id=game_id)).game
        return game if condition(game) else None

    return await eventually(reached)


async def test_deadlines_are_enforced_with_nobody_connected(ada, bob):
    game_id = await start_game([ada, bob], time_control={"bank_ms": 100})

    game = await game_when(ada, game_id, lambda game: game.status in OVER)

    assert [result.ending for result in game.results] == [SEAT_ENDING_TIMED_OUT] * 2
    assert game.results[0].rank == game.results[1].rank
    verify_record((await ada.GetRecord(game_id=game_id)).record)
    with refusal("SEAT_OUT", "ran out of time"):
        await ada.SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 0})


async def test_refused_answers_do_not_reset_the_clock(ada, bob):
    game_id = await start_game([ada, bob], time_control={"bank_ms": 600_000})
    actor, first = await to_act([ada, bob], game_id)
    stream = await actor.attach(game_id)

    async def run_down():
        assert (await stream.answer(1, action_index=999)).HasField("refused")
        clocks = (await actor.GetUpdate(game_id=game_id)).update.clocks_ms
        return clocks if clocks[first.seat] < 600_000 - 300 else None

    assert (await eventually(run_down))[1 - first.seat] == 600_000


async def test_a_seat_that_resigns_ranks_last_and_the_others_finish(ada, bob):
    game_id = await start_game([ada, bob], seed=b"seed")
    quitter, update = await to_act([ada, bob], game_id)
    assert not update.clocks_ms

    first, again = [await quitter.Resign(game_id=game_id) for _ in range(2)]

    assert first == again
    with refusal("SEAT_OUT", "resigned"):
        await quitter.SubmitAction(game_id=game_id, answer={"version": 1, "action_index": 0})
    results = (await play_out(bob if quitter is ada else ada, game_id)).game.results
    assert sorted((result.rank, result.ending) for result in results) == [
        (1, SEAT_ENDING_FINISHED),
        (2, SEAT_ENDING_RESIGNED),
    ]
    assert results[update.seat].rank == 2
    record = (await ada.GetRecord(game_id=game_id)).record
    assert all(made.autopilot == (made.seat == update.seat) for made in record.decisions)


@pytest.mark.parametrize("asked", [{"start_within_ms": 50}, {}])
async def test_a_game_that_never_starts_expires(start_server, store_url, asked):
    server = await start_server(redis=store_url, start_timeout=3600 if asked else 0.05)
    ada = await register(server.address, "Ada")
    game = (await ada.CreateGame(settings={"players": 2}, **asked)).game

    update = await (await ada.attach(game.id)).update(lambda update: update.status in OVER)

    assert update.game.abort_reason == table.ABORT_REASON_NOT_STARTED


async def test_an_untimed_game_that_is_abandoned_expires(start_server, store_url):
    address = (await start_server(redis=store_url, abandon_timeout=0.05)).address
    players = await ada_and_bob(address)
    game_id = await start_game(players)

    game = await game_when(players[0], game_id, lambda game: game.status in OVER)

    assert game.abort_reason == table.ABORT_REASON_ABANDONED
