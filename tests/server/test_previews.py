"""PreviewActions: what a draft would lead to."""

import asyncio
import random

import pytest

import seti_engine as engine
from seti_engine import Action
from tests.support.server_clients import (
    ada_and_bob,
    error_of,
    reason_of,
    refusal,
    start_game,
    to_act,
)

SEED = engine.seed_bytes(2)
TO_VENUS = [Action(move={"from_space": space, "to_space": space + 1}) for space in (1, 2)]
EXTRAS = {"include_labels": True, "include_facts": True}


async def submit(player, game_id, version, action):
    answer = {"version": version, "action": action}
    return (await player.SubmitAction(game_id=game_id, answer=answer)).accepted.version


async def first_turn(ada, bob):
    """Ada is to take her first main action, at version 3."""
    game_id = await start_game([ada, bob], seed=SEED)
    for _ in range(2):
        player, update = await to_act([ada, bob], game_id)
        await submit(player, game_id, update.version, update.legal_actions[0])
    return game_id


async def test_a_preview_is_what_then_follows_and_changes_nothing(ada, bob):
    game_id, rng, previews = await start_game([ada, bob], seed=SEED), random.Random(1), 0
    for _ in range(8):
        player, start = await to_act([ada, bob], game_id)
        asked, draft = {"game_id": game_id, **EXTRAS}, []
        while True:
            shown = (
                await player.PreviewActions(version=start.version, actions=draft, **asked)
            ).update
            index = rng.randrange(len(shown.legal_actions))
            if shown.facts.actions[index].ends_draft:
                break
            draft.append(shown.legal_actions[index])
        assert (await to_act([ada, bob], game_id))[1] == start
        version = start.version
        for action in draft:
            version = await submit(player, game_id, version, action)
        real = (await player.GetUpdate(after_version=start.version, **asked)).update
        real.ClearField("game")
        real.version, real.decision_version = start.version, start.decision_version
        assert shown == real
        await submit(player, game_id, version, shown.legal_actions[index])
        previews += len(draft)
    assert previews > 5


async def test_routes_are_those_of_the_position_after_the_draft(ada, bob):
    asked = {"game_id": await first_turn(ada, bob), "version": 3}
    assert not (await ada.PreviewActions(**asked)).routes
    for draft, start in (([], 1), (TO_VENUS[:1], 2)):
        reply = await ada.PreviewActions(actions=draft, include_routes=True, **asked)
        assert reply.routes == engine.routes(reply.update.view)
        assert {route.from_space for route in reply.routes} == {start}


@pytest.mark.parametrize(
    ("fields", "reason", "saying"),
    [
        ({"version": 2}, "STALE_VERSION", ""),
        ({"version": 4}, "VERSION_AHEAD", ""),
        ({"version": 0}, "INVALID_REQUEST", "version"),
        ({"actions": TO_VENUS[::-1]}, "ILLEGAL_ACTION", "Action 1: move is not legal"),
        ({"actions": [Action()]}, "ILLEGAL_ACTION", "empty"),
        ({"actions": [*TO_VENUS, Action(buy_card={})]}, "ENDS_DRAFT", "Action 3: buy_card"),
        ({"actions": [Action()] * 257}, "INVALID_REQUEST", "at most 256"),
    ],
)
async def test_a_bad_preview_is_refused_with_its_reason(server, fields, reason, saying):
    ada, bob = await ada_and_bob(server.address)
    asked = {"game_id": await first_turn(ada, bob), "version": 3}
    with refusal(reason, saying):
        await ada.PreviewActions(**asked | fields)
    with refusal("NOT_YOUR_TURN"):
        await bob.PreviewActions(**asked)


async def test_a_preview_is_charged_by_its_work(start_server):
    server = await start_server(calls_per_second=200)
    ada, bob = await ada_and_bob(server.address)
    asked = {"game_id": await first_turn(ada, bob), "version": 3, "actions": [Action()] * 256}
    # Each counts as more than a second's calls, so far fewer than 200 use the allowance up.
    calls = (ada.PreviewActions(**asked) for _ in range(20))
    failures = await asyncio.gather(*calls, return_exceptions=True)
    assert {reason_of(error_of(each)) for each in failures} == {"ILLEGAL_ACTION", "RATE_LIMITED"}
