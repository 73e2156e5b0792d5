"""Holding what the engine states of a position against what then happens."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

import seti_engine as engine
from loadtest.soak.invariants import CATALOG, copy_of
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti.v1 import facts_pb2
from seti.v1.actions_pb2 import EndTurn
from seti.v1.events_pb2 import Gained
from seti.v1.state_pb2 import PROMPT_KIND_END_TURN, PROMPT_KIND_MAIN_ACTION
from seti_engine import Action, ActionFacts, Event, Facts, GameState, LegalActions

_FIELDS = {
    pb.RESOURCE_CREDIT: "credits",
    pb.RESOURCE_ENERGY: "energy",
    pb.RESOURCE_PUBLICITY: "publicity",
    pb.RESOURCE_DATA: "data",
    pb.RESOURCE_EXOFOSSIL: "exofossils",
}
_CARDS = {card.card: card for card in CATALOG.cards}
_FREE = ("place_data", "complete_mission", "use_corner", "move", "buy_card", "exchange", "deliver")


def totals(amounts: Iterable[pb.Amount | Gained]) -> Counter[int]:
    counter = Counter[int]()
    for amount in amounts:
        counter[amount.resource] += amount.count
    return counter


def check_action(
    state: GameState, action: Action, stated: ActionFacts
) -> tuple[GameState, list[Event]]:
    """Take the action in a copy. Returns the copy, and the events that its seat is told."""
    seat, after = engine.to_act(state), copy_of(state)
    events = engine.events_for(engine.apply(after, action), seat)
    own = [event for event in events if event.seat == seat]
    assert engine.action_of(stated.id) == action
    is_main = state.table.prompt.kind == PROMPT_KIND_MAIN_ACTION
    role = facts_pb2.ACTION_ROLE_MAIN if is_main else facts_pb2.ACTION_ROLE_ANSWER
    assert stated.role == (
        facts_pb2.ACTION_ROLE_FREE if action.WhichOneof("kind") in _FREE else role
    )

    gained, cost = totals(e.gained for e in own if e.HasField("gained")), totals(stated.cost)
    was, now = state.table.players[seat], after.table.players[seat]
    for resource, name in _FIELDS.items():
        assert getattr(was, name) + gained[resource] - cost[resource] == getattr(now, name), action
    if action.HasField("move") and after.table.prompt == state.table.prompt:
        points = state.table.turn.move_points + gained[pb.RESOURCE_MOVE] - cost[pb.RESOURCE_MOVE]
        assert after.table.turn.move_points == points
    assert stated.cost == engine.price_of(action, engine.view(state, None))

    gained[pb.RESOURCE_CARD] = sum(e.card_gained.card in after.secrets[seat].hand for e in own)
    assert totals(stated.gain) <= gained, action
    assert stated.reveals or totals(stated.gain) == gained, action
    # What the rival's turn may bring is left to chance.
    certain = takewhile(lambda event: not event.HasField("turn_started") or not event.seat, events)
    if any(event.HasField("rotated") for event in (certain if state.table.rules.solo else events)):
        assert info.EFFECT_KIND_ROTATE in [effect.kind for effect in stated.effects]
    return after, events


def check_against_twin(state: GameState, twin: GameState, action: Action) -> None:
    """What is stated holds whatever is hidden, and what reveals nothing goes the same in both."""
    seat = engine.to_act(state)
    stated = engine.action_facts(action, engine.view(state, seat))
    (ours, our_events), (theirs, their_events) = (
        check_action(each, action, stated) for each in (state, twin)
    )
    if not stated.reveals:
        assert our_events == their_events, action
        assert engine.view(ours, seat) == engine.view(theirs, seat), action


def check_menu(state: GameState, facts: Facts, actions: LegalActions) -> None:
    """The viewer is to act: each thing is either legal, or lacks something that is named."""
    table, seat = state.table, engine.to_act(state)
    assert [engine.action_of(each.id) for each in facts.actions] == list(actions)
    if table.prompt.free_actions:
        completable = {a.complete_mission.card or a.deliver.card for a in actions} - {0}
        assert completable == {m.card for m in facts.seats[seat].missions if m.have >= m.need}
    if table.prompt.kind != PROMPT_KIND_MAIN_ACTION:
        assert not facts.unavailable
        return
    legal = {action.ListFields()[0][0].number for action in actions}
    assert {each.action for each in facts.unavailable if not each.card} == set(range(1, 9)) - legal
    playable = {action.play_card.card for action in actions}
    assert {each.card for each in facts.unavailable} - {0} == {*state.secrets[seat].hand} - playable
    for each in facts.unavailable:
        assert each.requirements
        for lacking in each.requirements:
            assert lacking.have < lacking.need
            if lacking.resource:
                assert lacking.have == getattr(table.players[seat], _FIELDS[lacking.resource])


def check_outcome(state: GameState, viewer: int | None, events: Sequence[Event]) -> None:
    """The events of the next action in `state` bear out its incomes and anomaly leaders."""
    if not any(e.HasField("income_taken") or e.HasField("anomaly_triggered") for e in events):
        return
    facts = engine.facts(engine.view(state, viewer), actions=False)
    # A message may tuck itself before the round's income.
    tucked = {event.seat for event in events if event.HasField("card_tucked")}
    leaders = {it.colour: it.leader if it.HasField("leader") else None for it in facts.anomalies}
    for event in events:
        if event.HasField("income_taken") and event.seat not in tucked:
            gains = [e.gained for e in events if e.seat == event.seat]
            taken = totals(each for each in gains if each.cause.kind == pb.CAUSE_KIND_INCOME)
            stated = totals(facts.seats[event.seat].income)
            assert taken <= stated
            assert all(taken[r] == stated[r] for r in (pb.RESOURCE_CREDIT, pb.RESOURCE_ENERGY))
        if event.HasField("anomaly_triggered"):
            colour = event.anomaly_triggered.colour
            assert leaders[colour] == (event.seat if event.HasField("seat") else None)
            assert (facts.anomalies[0].colour, facts.anomalies[0].rotations) == (colour, 1)


def check_projection(state: GameState, viewer: int | None) -> int:
    """At a turn's end, have the game end there. Returns how many totals could be compared."""
    if state.table.prompt.kind != PROMPT_KIND_END_TURN:
        return 0
    ended = copy_of(state)
    ended.table.round = CATALOG.figures.rounds
    for player in ended.table.players:
        player.passed = True
        player.gold_milestones, player.neutral_milestones, player.exertian_milestones = 3, 2, 2
        del player.messages[:]
    events = engine.apply(ended, engine.Action(end_turn=EndTurn()))
    completed_at_once = {e.objective_revealed.objective for e in events} & {*ended.table.solo.pile}
    if completed_at_once or any(event.HasField("species_discovered") for event in events):
        return 0
    assert engine.FastState(state).projected_scores() == engine.scores(ended)
    dangers = {e.seat: e.danger_scored.danger for e in events if e.HasField("danger_scored")}
    seats = engine.facts(engine.view(state, viewer), actions=False).seats
    for seat, (stated, player) in enumerate(zip(seats, ended.table.players, strict=True)):
        unseen = [] if seat == viewer else state.secrets[seat].exertians_played
        if state.table.rules.solo and seat == engine.RIVAL_SEAT:
            unseen = state.hidden.solo.exertians
        assert stated.danger == dangers.get(seat, 0) - sum(_CARDS[card].danger for card in unseen)
        assert stated.projected_points.gold_tiles == player.points.gold_tiles
        assert stated.projected_points.end_game_cards == player.points.end_game_cards
        if stated.projection_is_exact:
            assert (stated.projected_score, stated.projected_points) == (
                player.score,
                player.points,
            )
    return sum(stated.projection_is_exact for stated in seats)


def check_causes(state: GameState, events: Iterable[Event]) -> None:
    """Every gain and payment has a cause, and so has every decision but the turn's own."""
    for event in events:
        kind = event.WhichOneof("kind")
        if kind in ("gained", "paid", "card_gained"):
            assert getattr(event, kind).cause.kind, event
    if not state.table.over:
        prompt = state.table.prompt
        assert prompt.remaining >= 1
        assert prompt.HasField("cause") == (len(state.table.steps) > 1), prompt
