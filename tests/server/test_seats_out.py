"""Updates tell of a seat that goes out."""

from seti.v1.events_pb2 import OUT_REASON_FORFEITED, OUT_REASON_RESIGNED, OUT_REASON_TIMED_OUT
from seti_records import verify_record
from tests.support.matchmaking import players_on
from tests.support.server_clients import OVER, start_game


def outs(events):
    return [(event.seat, event.seat_out.reason) for event in events if event.HasField("seat_out")]


async def test_everyone_is_told_in_order_however_they_listen(start_server, store_url):
    _, (ada, bob) = await players_on(start_server, store_url, "Ada Bob")
    game_id = await start_game([ada, bob])
    stream = await bob.attach(game_id, include_labels=True)
    await stream.update()

    await ada.Resign(game_id=game_id)

    live = await stream.update()
    assert outs(live.events) == outs(live.events[:1]) == [(0, OUT_REASON_RESIGNED)]
    assert len(live.events) > 1
    assert "Ada" in live.event_labels[0]
    assert "resign" in live.event_labels[0]
    resumed = await (await bob.attach(game_id, after_version=1)).update()
    polled = (await bob.GetUpdate(game_id=game_id, after_version=1)).update
    assert resumed.events == polled.events == live.events
    assert not (await bob.GetUpdate(game_id=game_id, after_version=2)).update.events

    await bob.Resign(game_id=game_id)
    record = (await ada.GetRecord(game_id=game_id)).record
    verify_record(record)
    assert not any(outs(decision.events) for decision in record.decisions)


async def test_a_time_out_is_told(ada, bob):
    game_id = await start_game([ada, bob], time_control={"bank_ms": 100})
    events = [event async for r in ada.WatchGame(game_id=game_id) for event in r.update.events]
    assert outs(events) == [(0, OUT_REASON_TIMED_OUT), (1, OUT_REASON_TIMED_OUT)]


async def test_a_seat_that_is_forfeited_before_the_start_is_told_of_at_the_start(ada, bob, eve):
    seats = [{"player_name": "Ada"}, {"player_name": "Bob"}]
    game = (await eve.CreateGame(seats=seats, organise_only=True)).game
    await eve.ForfeitSeat(game_id=game.id, seat=1)

    update = await (await ada.attach(game.id)).update(lambda update: update.version)

    assert update.status not in OVER
    assert outs(update.events) == [(1, OUT_REASON_FORFEITED)]
