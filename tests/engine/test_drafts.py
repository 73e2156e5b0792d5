"""Drafts and routes in arranged positions. test_properties.py checks them on whole games."""

import pytest

import seti_engine as engine
from loadtest.soak.stated_facts import totals
from seti.v1 import components_pb2 as pb
from seti_engine import Action
from tests.engine.given import ME, OPPONENT, at, given

EARTH, MARS, JUPITER = at(1, 0), at(2, 0), at(3, 0)
ENERGY, MOVE, PUBLICITY = pb.RESOURCE_ENERGY, pb.RESOURCE_MOVE, pb.RESOURCE_PUBLICITY
MARS_FLYBY, SLINGSHOT = 22, 19


def view_of(table):
    return engine.view(table.state, ME)


def route_to(table, space):
    (route,) = [each for each in engine.routes(view_of(table)) if each.to_space == space]
    return route


def test_a_draft_shows_its_actions_and_takes_them_back_in_turn():
    table = given(credits=2, energy=1, hand=[5])
    draft, launch = engine.Draft(view_of(table)), Action(launch={})
    move = Action(move={"from_space": EARTH, "to_space": MARS})
    draft.take(launch)
    draft.take(move)
    me = draft.view.table.players[ME]
    assert (me.probes, me.credits, me.energy, me.publicity) == ([MARS], 0, 0, 1)
    assert draft.actions == [launch, move]
    assert draft.undo() == move
    assert draft.view.table.players[ME].probes == [EARTH]
    assert not any(event.HasField("moved") for event in draft.events)
    assert draft.undo() == launch
    assert draft.view == view_of(table)
    with pytest.raises(engine.IllegalActionError, match="no action to take back"):
        draft.undo()


@pytest.mark.parametrize(
    ("purse", "action", "why", "ends_turn"),
    [
        ({"publicity": 3}, Action(buy_card={}), "reveals something hidden", False),
        ({"hand": [5, 6, 7, 8, 9]}, Action(pass_round={}), "ends the turn", True),
        # With no card and no energy, nothing is left to do after it.
        ({"credits": 2}, Action(launch={}), "ends the turn", True),
    ],
)
def test_what_cannot_be_taken_back_is_announced_and_refused(purse, action, why, ends_turn):
    view = view_of(given(**purse))
    facts, draft = engine.action_facts(action, view), engine.Draft(view)
    assert (facts.ends_draft, facts.ends_turn) == (True, ends_turn)
    with pytest.raises(engine.DraftEndError, match=why):
        draft.take(action)
    assert (draft.actions, draft.view) == ([], view)


def test_ending_a_turn_ends_the_draft_though_the_same_seat_decides_next():
    table = given(credits=2, hand=[5])
    table.opponent.passed = True
    table.launch()
    assert engine.action_facts(Action(end_turn={}), view_of(table)).ends_draft
    table.end_turn()
    assert (table.to_act, table.prompt) == (ME, "main_action")


def test_the_first_tuck_hands_the_decision_to_another_seat():
    view = engine.view(engine.new_game(2, 2), ME)
    tuck = Action(tuck={"card": 106})
    assert not engine.action_facts(tuck, view).ends_turn
    with pytest.raises(engine.DraftEndError, match="lets another seat decide"):
        engine.Draft(view).take(tuck)


def test_a_draft_refuses_an_illegal_action_and_a_seat_that_is_not_to_act():
    table = given(probes=[EARTH], energy=3)
    with pytest.raises(engine.IllegalActionError, match="launch is not legal") as refusal:
        engine.Draft(view_of(table)).take(Action(launch={}))
    assert not isinstance(refusal.value, engine.DraftEndError)
    for viewer in (OPPONENT, None):
        assert engine.routes(engine.view(table.state, viewer)) == []
        with pytest.raises(engine.IllegalActionError, match="seat to act"):
            engine.Draft(engine.view(table.state, viewer))


def test_only_an_exchange_of_a_thing_for_itself_only_loses():
    facts = engine.facts(view_of(given(credits=2, energy=2, hand=[5, 6])))
    assert [engine.action_of(each.id) for each in facts.actions if each.only_loses] == [
        Action(exchange={"give": resource, "gain": resource})
        for resource in (pb.RESOURCE_CREDIT, ENERGY)
    ]


def test_routes_reach_all_that_can_be_paid_for_with_the_cheapest_first():
    routes = engine.routes(view_of(given(probes=[EARTH], energy=2)))
    prices = [(totals(route.cost)[ENERGY], route.to_space) for route in routes]
    # Leaving the asteroids at 1.1 costs 2, so Venus is out of reach.
    near, far = [at(1, 1), at(1, 7), MARS], [at(1, 6), at(2, 1), at(2, 7), JUPITER]
    assert sorted(prices) == [(1, space) for space in near] + [(2, space) for space in far]
    assert [price for price, _ in prices] == sorted(price for price, _ in prices)


def test_of_equally_cheap_routes_the_one_that_gains_most_is_chosen():
    route = route_to(given(probes=[EARTH], energy=3), at(3, 1))
    assert route.spaces == [MARS, JUPITER, at(3, 1)]
    assert (totals(route.cost), totals(route.gain)) == ({ENERGY: 3}, {PUBLICITY: 2})


def test_a_route_spends_movement_points_first_and_counts_a_cards_reward():
    table = given(probes=[EARTH], credits=1, energy=2, hand=[MARS_FLYBY, 5])
    table.play_card(card=MARS_FLYBY)
    route = route_to(table, at(4, 0))
    assert totals(route.cost) == {MOVE: 2, ENERGY: 1}
    assert totals(route.gain) == {PUBLICITY: 3, pb.RESOURCE_POINT: 4}


@pytest.mark.parametrize("card", [25, 123, 124, 125])
def test_no_way_beats_a_route_while_a_card_rewards_visits(card):
    table = given(probes=[at(2, 2)], credits=2, hand=[card, 5])
    table.play_card(card=card)
    table.me.energy = 5 - table.public.turn.move_points
    draft, best = engine.Draft(view_of(table)), {}

    def explore(space):
        left = draft.view.table.turn.move_points + draft.view.table.players[ME].energy
        gained = sum(event.gained.count for event in draft.events)
        best[space] = max(best.get(space, (0, 0)), (left, gained))
        for action in draft.legal_actions:
            if action.HasField("move"):
                draft.take(action)
                explore(action.move.to_space)
                draft.undo()

    explore(at(2, 2))
    del best[at(2, 2)]
    assert best == {
        route.to_space: (5 - totals(route.cost).total(), totals(route.gain).total())
        for route in engine.routes(draft.view)
    }


def test_a_routes_moves_stop_at_a_decision_and_its_price_is_for_the_whole_way():
    table = given(probes=[EARTH], credits=1, hand=[SLINGSHOT, 5])
    table.play_card(card=SLINGSHOT)
    route = route_to(table, JUPITER)
    assert (route.spaces, route.decision_spaces) == ([MARS, JUPITER], [MARS, JUPITER])
    assert (totals(route.cost), totals(route.gain)) == ({MOVE: 2}, {})
    (move,) = route.actions
    engine.apply(table.state, move)
    assert table.prompt == "offer"
    assert engine.routes(view_of(table)) == []
    table.accept()
    assert route_to(table, JUPITER).from_space == MARS


def test_a_route_that_spends_all_that_is_left_ends_the_turn():
    table = given(credits=2, energy=2)
    table.launch()
    assert (route_to(table, MARS).ends_draft, route_to(table, JUPITER).ends_draft) == (False, True)
