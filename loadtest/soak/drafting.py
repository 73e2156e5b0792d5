"""Holding drafts and routes against what follows in states that differ only in their secrets."""

from contextlib import suppress
from random import Random

import seti_engine as engine
from loadtest.soak.invariants import copy_of
from loadtest.soak.stated_facts import totals
from seti.v1.components_pb2 import RESOURCE_ENERGY, RESOURCE_MOVE
from seti.v1.state_pb2 import Table
from seti_engine import Action, GameState, View


def check_draft(states: list[GameState], action: Action, rng: Random, longest: int = 3) -> None:
    """Draft the action, and then others at random. Each step is what follows in every state."""
    seat, states = engine.to_act(states[0]), [copy_of(state) for state in states]
    draft = engine.Draft(engine.view(states[0], seat))
    for _ in range(longest):
        before = draft.view
        stated = engine.action_facts(action, before)
        told = [engine.events_for(engine.apply(state, action), seat) for state in states]
        if stated.ends_draft:
            with suppress(engine.DraftEndError):
                draft.take(action)
                raise AssertionError(f"{action} did not end the draft")
            assert draft.view == before
            for state in states:
                assert stated.reveals or stated.ends_turn or _has_moved_on(state.table, before)
            break
        events = draft.take(action)
        for state, real_events in zip(states, told, strict=True):
            assert not _has_moved_on(state.table, before), action
            assert (events, draft.view) == (real_events, engine.view(state, seat)), action
            assert draft.legal_actions.encoded == engine.legal_actions(state).encoded
        action = rng.choice(draft.legal_actions)
    while draft.actions:
        draft.undo()
    assert (draft.view, draft.events) == (draft.start, [])


def _has_moved_on(table: Table, view: View) -> bool:
    return (
        table.over or table.prompt.seat != view.seat or table.turn.number != view.table.turn.number
    )


def check_route(states: list[GameState], rng: Random) -> None:
    """Some route can be drafted, and costs and gives in every state what it says."""
    seat = engine.to_act(states[0])
    view = engine.view(states[0], seat)
    route, draft = rng.choice(engine.routes(view)), engine.Draft(view)
    for move in route.actions[:-1]:
        draft.take(move)
    assert engine.action_facts(route.actions[-1], draft.view).ends_draft == route.ends_draft
    if route.ends_draft or route.decision_spaces:
        return
    cost = totals(route.cost)
    for state in map(copy_of, states):
        events = [event for move in route.actions for event in engine.apply(state, move)]
        moved = [event.moved for event in events if event.HasField("moved")]
        assert [each.to_space for each in moved] == route.spaces
        assert (moved[0].from_space, moved[-1].to_space) == (route.from_space, route.to_space)
        gained = totals(event.gained for event in events if event.HasField("gained"))
        assert gained == totals(route.gain)
        energy = view.table.players[seat].energy + gained[RESOURCE_ENERGY] - cost[RESOURCE_ENERGY]
        assert state.table.players[seat].energy == energy
        assert cost[RESOURCE_MOVE] <= view.table.turn.move_points + gained[RESOURCE_MOVE]
