import asyncio
from pathlib import Path

import grpc
import pytest

import seti_client
import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameStatus
from seti.v1.game_service_pb2 import GetRecordRequest
from seti.v1.record_pb2 import SeatEnding
from seti_client import (
    ClientError,
    DecisionClosedError,
    IllegalAnswerError,
    NotFoundError,
    PermissionDeniedError,
)
from seti_records import verify_record
from tests.client.tables import HastyBot, hasty, next_decision, play_on, table_for
from tests.support.server_clients import eventually


async def test_a_game_through_the_sdk_ends_as_its_seed_and_actions_do_in_process(ada, bob):
    settings = {"seed": 7, "rules": "publisher", "species": "oumuamua,anomalies"}
    game_id = await table_for(ada, bob, **settings)
    game, _ = await asyncio.gather(ada.play_bot(game_id, "random"), bob.play_bot(game_id, "random"))

    record = await ada.get_record(game_id)
    state = engine.new_game(2, 7, "publisher", engine.parse_species(settings["species"]))
    for decision in record.decisions:
        engine.apply(state, decision.action)
    assert engine.is_over(state)
    assert [result.score for result in game.results] == list(engine.scores(state))
    verify_record(record)


async def test_a_seat_and_a_spectator_get_every_version_once_and_in_order(
    ada, bob, connect, server
):
    game_id = await table_for(ada, bob)
    nobody = await connect(server.address)

    async def watch():
        return [update async for update in nobody.watch(game_id, labels=True)]

    played, watched, game = await asyncio.gather(
        play_on(ada.play(game_id)), watch(), bob.play_bot(game_id, HastyBot())
    )
    for updates in (played, watched):
        assert [u.previous_version for u in updates] == [0] + [u.version for u in updates[:-1]]
        assert updates[-1].version == game.version
    assert all(len(u.event_labels) == len(u.events) and not u.view.secrets.hand for u in watched)


@pytest.mark.parametrize(
    "choice", [engine.Action(), engine.Action(scan={}), 999, -1, True, None, "pass"], ids=repr
)
async def test_after_an_illegal_answer_the_decision_can_be_answered_again(ada, bob, choice):
    async with ada.play(await table_for(ada, bob)) as seat:
        update = await next_decision(seat)
        with pytest.raises(IllegalAnswerError):
            await seat.act(choice)
        assert await seat.act(0) == update.version + 1


async def test_a_decision_cannot_be_answered_twice(ada, bob):
    async with ada.play(await table_for(ada, bob)) as seat:
        await next_decision(seat)
        await seat.act(0)
        with pytest.raises(DecisionClosedError):
            await seat.act(1)


async def test_an_answer_that_another_client_overtook_is_too_late(ada, bob):
    game_id = await table_for(ada, bob, seed=1)
    async with ada.play(game_id) as slow, ada.play(game_id) as quick:
        await next_decision(slow)
        await next_decision(quick)
        await quick.act(0)
        with pytest.raises(DecisionClosedError) as refusal:
            await slow.act(1)
    assert refusal.value.reason == ErrorReason.ERROR_REASON_STALE_VERSION


async def test_a_decision_that_outlasts_another_seats_resignation_is_offered_once(
    ada, bob, connect, server
):
    carl = await connect(server.address, "carl")
    game_id = await table_for(ada, bob, carl)
    async with ada.play(game_id) as seat:
        first = await next_decision(seat)
        await carl.resign(game_id)
        await seat.act(0)
        again = await anext(seat)
    assert (again.version, again.decision_version) == (first.version + 1, first.decision_version)
    assert not again.legal_actions


async def test_an_answer_after_the_game_has_ended_is_too_late(ada, bob):
    game_id = await table_for(ada, bob)
    async with ada.play(game_id) as seat:
        await next_decision(seat)
        await bob.resign(game_id)
        await seat.resign()
        await seat.ended()
        with pytest.raises(DecisionClosedError):
            await seat.act(0)
        assert [update async for update in seat][-1].status == GameStatus.GAME_STATUS_FINISHED
    assert seat.game.results[0].ending == SeatEnding.SEAT_ENDING_RESIGNED


async def test_an_answer_whose_caller_was_cancelled_still_counts(ada, bob):
    game_id = await table_for(ada, bob)
    async with ada.play(game_id) as seat:
        update = await next_decision(seat)
        acting = asyncio.create_task(seat.act(hasty(update.legal_actions)))
        await asyncio.sleep(0)
        acting.cancel()
        assert (await anext(seat)).version == update.version + 1


async def test_a_seat_that_waits_for_others_sees_them_come(ada, bob):
    game = await ada.create_game(3)
    async with ada.play(game.id) as seat:
        assert (await anext(seat)).status == GameStatus.GAME_STATUS_WAITING
        await bob.join_game(game.id)
        await anext(seat)
        assert [taken.name for taken in seat.game.seats] == ["ada", "bob", ""]
        await ada.abort_game(game.id)
        assert [update.status async for update in seat] == [GameStatus.GAME_STATUS_ABORTED]


async def test_a_stream_that_cannot_work_raises_its_typed_error(ada, bob):
    with pytest.raises(NotFoundError):
        await anext(ada.watch("0000000000"))
    game = await ada.create_game(2)
    with pytest.raises(PermissionDeniedError) as refusal:
        await anext(bob.play(game.id))
    assert refusal.value.reason == ErrorReason.ERROR_REASON_NOT_SEATED


def client_tasks():
    """The tasks that run the SDK's code or that of gRPC's client, as opposed to the server's."""
    folders = {Path(package.__file__).parent for package in (seti_client, grpc.aio)}
    codes = (getattr(task.get_coro(), "cr_code", None) for task in asyncio.all_tasks())
    return [code for code in codes if code and Path(code.co_filename).parent in folders]


async def test_closing_the_client_ends_its_streams_and_leaves_no_task(ada, bob):
    seat = ada.play(await table_for(ada, bob))
    await next_decision(seat)
    assert client_tasks()
    await ada.close()
    with pytest.raises(ClientError, match="closed"):
        await anext(seat)
    with pytest.raises(ClientError, match="closed"):
        await ada.get_player()
    await eventually(lambda: not client_tasks())


async def test_a_record_that_the_server_had_to_pack_arrives_whole(ada, bob, monkeypatch):
    monkeypatch.setattr("seti_records.packing.MOST_RECORD_BYTES", 1000)
    game_id = await table_for(ada, bob)
    for client in (ada, bob):
        await client.resign(game_id)
    sent = await ada.call(lambda stubs: stubs.games.GetRecord, GetRecordRequest(game_id=game_id))
    assert sent.record.packed_decisions
    record = await ada.get_record(game_id)
    assert record.decisions
    verify_record(record)
