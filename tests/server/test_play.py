"""The play stream, its unary twins and spectators."""

import asyncio
import random

import grpc
import pytest

import seti_engine as engine
from seti.v1 import game_service_pb2 as api
from seti.v1.actions_pb2 import Action
from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti_records import prompt_text
from tests.support.server_clients import (
    Caller,
    play_out,
    reason_of,
    refusal,
    register,
    start_game,
    to_act,
)

SEED = b"a seed"


async def test_a_game_over_two_replicas_is_the_same_as_in_process(start_server, redis_url):
    """Each seat and a spectator get exactly the engine's view, events and actions for them."""
    addresses = [(await start_server(redis=redis_url)).address for _ in range(2)]
    players = [await register(addresses[seat % 2], f"player {seat}") for seat in range(3)]
    game_id = await start_game(players, seed=SEED)
    streams = [await player.attach(game_id) for player in players]
    watching = Caller(addresses[1]).WatchGame(game_id=game_id)
    state, events, rng, version = engine.new_game(3, SEED), [], random.Random(1), 1

    while True:
        updates = {seat: await stream.update() for seat, stream in enumerate(streams)}
        while not (watched := await watching.read()).HasField("update"):
            pass
        updates[None] = watched.update
        actor = None if engine.is_over(state) else engine.to_act(state)
        for seat, update in updates.items():
            assert (update.previous_version, update.version) == (version - 1, version)
            engine.restore_steps(update.view.table)
            assert update.view == engine.view(state, seat)
            assert list(update.events) == engine.events_for(events, seat)
            mine = list(engine.legal_actions(state)) if seat == actor != None else []  # noqa: E711
            assert list(update.legal_actions) == mine
        if actor is None:
            break
        action = rng.choice(updates[actor].legal_actions)
        accepted = (await streams[actor].answer(version, action=action)).accepted
        assert (accepted.answered_version, accepted.version) == (version, version + 1)
        events, version = engine.apply(state, action), version + 1

    results = updates[None].game.results
    assert [result.score for result in results] == list(engine.scores(state))
    assert [result.rank for result in results] == list(engine.ranks(state))
    for call in (watching, *(stream.call for stream in streams)):
        assert await call.read() is grpc.aio.EOF
        assert await call.code() == grpc.StatusCode.OK


async def test_an_answer_is_accepted_in_one_message_with_the_update_that_it_led_to(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    player, _ = await to_act([ada, bob], game_id)
    stream = await player.attach(game_id)
    version = (await stream.update()).version
    request = api.PlayRequest(answer=api.Answer(version=version, action_index=0))

    await stream.send(request)
    first = await stream.call.read()
    await stream.send(request)
    repeat = await stream.call.read()

    assert first.accepted.version == first.update.version == version + 1
    assert repeat == api.PlayResponse(accepted=first.accepted)


async def test_a_bot_gets_only_its_decisions_but_every_event(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    other = asyncio.create_task(play_out(bob, game_id))
    stream = await ada.attach(game_id, mode=api.UPDATE_MODE_DECISIONS)
    updates, rng = [await stream.update()], random.Random(2)
    while (update := updates[-1]).status != GAME_STATUS_FINISHED:
        if update.legal_actions:
            index = rng.randrange(len(update.legal_actions))
            await stream.answer(update.version, action_index=index)
        updates.append(await stream.update())
    await other

    assert all(update.legal_actions for update in updates[1:-1])
    assert [u.previous_version for u in updates[1:]] == [u.version for u in updates[:-1]]
    record = (await ada.GetRecord(game_id=game_id)).record
    everything = [event for decision in record.decisions for event in decision.events]
    assert [event for u in updates for event in u.events] == engine.events_for(everything, 0)


async def play_unary(players, game_id, decisions):
    """Returns each answer made, with its player."""
    made = []
    for _ in range(decisions):
        player, update = await to_act(players, game_id)
        made.append((player, api.Answer(version=update.version, action=update.legal_actions[-1])))
        await player.SubmitAction(game_id=game_id, answer=made[-1][1])
    return made


async def test_attaching_again_brings_what_was_missed(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    made = await play_unary([ada, bob], game_id, 6)
    state = engine.new_game(2, SEED)
    events = [engine.apply(state, answer.action) for _, answer in made]

    for after in (0, 1, 4, 7):
        attach = api.Attach(game_id=game_id, after_version=after)
        for update in (
            await (await bob.attach(game_id, after_version=after)).update(),
            (await bob.FollowGame(attach=attach).read()).update,
            (await bob.GetUpdate(game_id=game_id, after_version=after)).update,
        ):
            missed = [event for some in events[max(after - 1, 0) :] for event in some]
            assert (update.previous_version, update.version) == (after, 7)
            assert list(update.events) == engine.events_for(missed, 1)
            assert update.view == engine.view(state, 1)
    with refusal("VERSION_AHEAD"):
        await (await bob.attach(game_id, after_version=8)).update()


async def test_a_refused_answer_says_why_changes_nothing_and_leaves_the_stream_open(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    await play_unary([ada, bob], game_id, 2)
    actor, before = await to_act([ada, bob], game_id)
    version, count = before.version, len(before.legal_actions)
    mine, theirs = await actor.attach(game_id), await (bob if actor is ada else ada).attach(game_id)
    kinds = (Action(**{kind.name: {}}) for kind in Action.DESCRIPTOR.fields if kind.message_type)
    illegal = next(action for action in kinds if action not in before.legal_actions)

    for stream, answered, choice, reason in [
        (mine, version, {}, "INVALID_REQUEST"),
        (mine, version, {"action": Action()}, "ILLEGAL_ACTION"),
        (mine, version, {"action": illegal}, "ILLEGAL_ACTION"),
        (mine, version, {"action_index": count}, "ILLEGAL_ACTION"),
        (mine, version - 1, {"action": illegal}, "STALE_VERSION"),
        (mine, 0, {"action_index": 0}, "INVALID_REQUEST"),
        (mine, version + 1, {"action_index": 0}, "VERSION_AHEAD"),
        (theirs, version, {"action_index": 0}, "NOT_YOUR_TURN"),
    ]:
        refused = (await stream.answer(answered, **choice)).refused
        assert (refused.answered_version, reason_of(refused.error)) == (answered, reason)
        assert refused.error.message

    assert (await actor.GetUpdate(game_id=game_id)).update == before
    assert (await mine.answer(version, action_index=0)).accepted.version == version + 1


async def test_a_repeated_answer_is_accepted_again_and_applied_once(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    _, first = await to_act([ada, bob], game_id)
    made = await play_unary([ada, bob], game_id, 5)

    for player, answer in made:
        again = await player.SubmitAction(game_id=game_id, answer=answer)
        assert again.accepted.version == answer.version + 1
        with refusal("STALE_VERSION"):
            await (bob if player is ada else ada).SubmitAction(game_id=game_id, answer=answer)

    player = made[0][0]
    by_index = {"version": 1, "action_index": len(first.legal_actions) - 1}
    assert (await player.SubmitAction(game_id=game_id, answer=by_index)).accepted.version == 2
    with refusal("STALE_VERSION"):
        await player.SubmitAction(game_id=game_id, answer=by_index | {"action_index": 0})
    assert (await ada.GetGame(game_id=game_id)).game.version == 6


async def test_someone_elses_resignation_does_not_spoil_an_answer(ada, bob, eve):
    game_id = await start_game([ada, bob, eve], seed=SEED)
    actor, update = await to_act([ada, bob, eve], game_id)
    await (bob if actor is ada else ada).Resign(game_id=game_id)

    newer = (await actor.GetUpdate(game_id=game_id)).update
    assert (newer.version, newer.decision_version) == (update.version + 1, update.version)
    for _ in range(2):
        answer = {"version": update.version, "action_index": 0}
        reply = await actor.SubmitAction(game_id=game_id, answer=answer)
        assert reply.accepted.version == update.version + 2


async def test_two_streams_of_one_seat_both_follow_it_and_the_first_answer_counts(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    actor, update = await to_act([ada, bob], game_id)
    older, newer = [await actor.attach(game_id) for _ in range(2)]
    for stream in (older, newer):
        assert (await stream.update()).legal_actions == update.legal_actions

    assert (await older.answer(1, action_index=0)).accepted.version == 2
    assert (await newer.answer(1, action_index=0)).accepted.version == 2
    assert reason_of((await newer.answer(1, action_index=1)).refused.error) == "STALE_VERSION"

    assert [(await stream.update()).version for stream in (older, newer)] == [2, 2]


async def test_nobody_acts_before_the_start(ada):
    game = (await ada.CreateGame(settings={"players": 2})).game
    with refusal("GAME_NOT_STARTED"):
        await ada.SubmitAction(game_id=game.id, answer={"action_index": 0})
    with refusal("GAME_NOT_STARTED"):
        await ada.Resign(game_id=game.id)


@pytest.mark.parametrize("first", [[], [api.PlayRequest()], [api.PlayRequest(answer={})]])
async def test_the_stream_must_begin_by_attaching(server, first):
    ada = await register(server.address, "Ada")
    with refusal("INVALID_REQUEST", "attach"):
        await ada.Play(iter(first)).read()


async def test_a_client_that_has_finished_sending_still_gets_updates(ada, bob):
    game_id = await start_game([ada, bob])
    stream = await ada.attach(game_id)
    await stream.call.done_writing()
    await stream.update()
    await bob.Resign(game_id=game_id)
    assert (await stream.update()).version == 2


async def test_labels_come_on_request(ada, bob):
    game_id = await start_game([ada, bob], seed=SEED)
    await play_unary([ada, bob], game_id, 4)
    actor, plain = await to_act([ada, bob], game_id)

    update = await (await actor.attach(game_id, include_labels=True)).update()

    assert not plain.action_labels
    assert not plain.event_labels
    assert len(update.action_labels) == len(update.legal_actions)
    assert len(update.event_labels) == len(update.events)
    assert all(update.action_labels)
    assert (plain.prompt_label, update.prompt_label) == ("", prompt_text(update.view))
    assert any("Ada" in label for label in update.event_labels)


async def test_every_kind_of_idle_stream_gets_heartbeats(start_server):
    ada = await register((await start_server(heartbeat_interval=0.05)).address, "Ada")
    game_id = (await ada.CreateGame(settings={"players": 2})).game.id
    for call in (
        (await ada.attach(game_id)).call,
        ada.FollowGame(attach={"game_id": game_id}),
        ada.WatchGame(game_id=game_id),
    ):
        assert (await call.read()).HasField("update")
        for _ in range(2):
            assert (await call.read()).heartbeat.interval_ms == 50


async def test_the_catalog_is_the_engines(server):
    assert (await Caller(server.address).GetCatalog()).catalog == engine.catalog()
