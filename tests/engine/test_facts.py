"""What the engine states of actions, seats and decisions."""

import random

import pytest

import seti_engine as engine
from loadtest.soak import stated_facts
from loadtest.soak.playouts import Playout, decisions, eager_action, noisy_greedy
from seti.v1 import catalog_pb2 as info
from seti.v1 import components_pb2 as pb
from seti.v1 import facts_pb2
from tests.engine.cards.playing import ALL_TECHS, MARS, PHOBOS, VENUS, beside, holding, on
from tests.engine.given import BOARD, ME, OPPONENT, at, et, given
from tests.engine.species.positions import with_species
from tests.support.marks import slow_but

RICH_GAMES = [(number, 1 + number % 2, False) for number in range(0, 60, 7)]
STRONG_GAMES = [(number, 2, True) for number in (120, 138, 157, 168)]
# These three have every species.
QUICK_GAMES = [RICH_GAMES[number] for number in (0, 6, 7)]


@pytest.mark.parametrize(
    ("number", "revision", "strong"), slow_but(QUICK_GAMES, RICH_GAMES + STRONG_GAMES)
)
def test_every_stated_fact_holds_throughout_a_game(number, revision, strong):
    state, rng = Playout(number, revision).start(), random.Random(number)
    viewers, projections = [None, *range(len(state.table.players))], 0
    for actions, action in decisions(
        state, number, noisy_greedy(number) if strong else eager_action
    ):
        projections += stated_facts.check_projection(state, rng.choice(viewers))
        view = engine.view(state, engine.to_act(state))
        if rng.random() < 0.2:
            facts = engine.facts(view)
            stated_facts.check_menu(state, facts, actions)
            for each, stated in zip(actions, facts.actions, strict=True):
                stated_facts.check_action(state, each, stated)
        after, events = stated_facts.check_action(state, action, engine.action_facts(action, view))
        stated_facts.check_outcome(state, rng.choice(viewers), events)
        state.CopyFrom(after)
    assert projections > 10
    for viewer in viewers:
        seats = engine.facts(engine.view(state, viewer)).seats
        assert [seat.projected_score for seat in seats] == engine.scores(state)


def facts_of(table, seat=ME):
    return engine.facts(engine.view(table.state, seat))


def stated(table, kind, **fields):
    (details,) = table.offered(kind, **fields)
    return engine.action_facts(engine.Action(**{kind: details}), engine.view(table.state, ME))


def named(amounts):
    return {
        pb.Resource.Name(a.resource).removeprefix("RESOURCE_").lower(): a.count for a in amounts
    }


def test_a_landing_states_its_discounted_price_its_gains_and_its_trace():
    table = given(probes=[on(MARS)], energy=2)
    table.add_orbiter(MARS, OPPONENT)
    landing = stated(table, "land", bonus_space=1)
    assert (named(landing.cost), named(landing.gain)) == ({"energy": 2}, {"data": 2, "point": 6})
    assert [effect.trace.colour for effect in landing.effects] == [pb.TRACE_COLOUR_YELLOW]
    assert (landing.role, landing.reveals) == (facts_pb2.ACTION_ROLE_MAIN, False)


@pytest.mark.parametrize(("publicity", "gain"), [(9, {"publicity": 1}), (10, {})])
def test_a_visit_states_no_publicity_past_the_limit(publicity, gain):
    table = given(probes=[beside(VENUS)], energy=1, publicity=publicity)
    assert named(stated(table, "move", to_space=on(VENUS)).gain) == gain


def test_a_visit_states_no_publicity_after_close_up_view():
    table = holding(et(12), probes=[beside(VENUS)])
    table.play_card(card=et(12))
    move = stated(table, "move", to_space=on(VENUS))
    assert (named(move.cost), named(move.gain)) == ({"move": 1}, {})


def test_the_corner_of_an_unseen_card_is_no_certain_gain():
    table = holding(11)
    table.play_card(card=11)
    unseen, seen = stated(table, "take_card", card=0), stated(table, "take_card", card=110)
    assert (named(unseen.gain), named(seen.gain)) == ({"card": 1}, {"card": 1, "data": 1})
    assert unseen.reveals


def test_an_exchange_of_cards_states_the_gain_that_waits_behind_their_choice():
    exchange = stated(given(hand=[1, 2, 3]), "exchange", gain=pb.RESOURCE_ENERGY)
    assert (named(exchange.cost), named(exchange.gain)) == ({"card": 2}, {})
    assert named(effect.gain for effect in exchange.effects) == {"energy": 1}


def kinds(facts):
    names = [info.EffectKind.Name(effect.kind) for effect in facts.effects]
    return [name.removeprefix("EFFECT_KIND_").lower() for name in names]


@pytest.mark.parametrize(("rules", "expected"), [
    ("publisher", ["discard", "rotate", "keep_card"]),
    ("house", ["discard", "keep_card", "rotate", "income"]),
])  # fmt: skip
def test_passing_states_what_it_brings_under_each_preset(rules, expected):
    passing = stated(given(rules=rules, hand=[1, 2, 3, 4, 5, 6]), "pass_round")
    assert (kinds(passing), passing.effects[0].cards) == (expected, 2)


def test_a_card_states_what_happens_unasked_and_no_gain_twice():
    table = holding(15)
    table.add_orbiter(MARS)
    entry = stated(table, "play_card", card=15)
    assert (named(entry.gain), kinds(entry)) == ({"point": 3, "data": 1}, ["remove_craft", "gain"])
    assert named([entry.effects[1].gain]) == {"any_card": 1}
    assert "lasting" in kinds(stated(holding(et(12)), "play_card", card=et(12)))


def test_a_forced_tech_is_stated_with_the_rotation_that_waits_behind_its_bonus():
    others = [tech for tech in ALL_TECHS if tech != pb.TECH_PROBE_MOONS]
    table = holding(72, rules="house", techs=others)
    table.show_tile(pb.TECH_PROBE_MOONS, pb.TILE_BONUS_CARD)
    playing = stated(table, "play_card", card=72)
    assert kinds(playing) == ["research", "gain", "rotate", "conditional"]


def test_any_action_has_a_price_whatever_is_asked():
    table = holding(136)
    views = [engine.view(table.state, None)]
    table.play_card(card=136)
    for view in [*views, engine.view(table.state, None)]:
        prices = [engine.price_of(engine.action_of(n), view) for n in range(engine.ACTION_COUNT)]
        assert named(prices[engine.action_id(engine.Action(launch={}))]) == {"credit": 2}
        assert prices[engine.action_id(engine.Action(end_turn={}))] == []


def test_a_landing_without_a_probe_names_the_energy_that_is_lacking_too():
    unavailable = facts_of(given(energy=1)).unavailable
    (landing,) = [each for each in unavailable if each.action == info.MAIN_ACTION_LAND]
    assert [(each.have, each.need) for each in landing.requirements] == [(1, 3), (0, 1)]


def test_what_is_not_available_names_all_that_is_lacking():
    table = given(hand=[5, 1], credits=1, energy=1, computer_data=4, probes=[on(MARS)])
    lacking = {
        info.MainAction.Name(each.action).removeprefix("MAIN_ACTION_").lower(): [
            (each.card, it.resource or facts_pb2.RequirementKind.Name(it.kind), it.have, it.need)
            for it in each.requirements
        ]
        for each in facts_of(table).unavailable
    }
    assert lacking == {
        "launch": [(0, pb.RESOURCE_CREDIT, 1, 2), (0, "REQUIREMENT_KIND_ROOM_FOR_PROBE", 0, 1)],
        "land": [(0, pb.RESOURCE_ENERGY, 1, 3)],
        "scan": [(0, pb.RESOURCE_ENERGY, 1, 2)],
        "analyze": [(0, "REQUIREMENT_KIND_FULL_COMPUTER", 4, 6)],
        "research": [(0, pb.RESOURCE_PUBLICITY, 0, 6)],
        "play_card": [(5, pb.RESOURCE_CREDIT, 1, 3)],
    }


def test_missions_income_and_gold_tiles_are_stated_to_everyone_and_the_hand_to_its_owner():
    table = given(missions=[31, 78], hand=[51, 9], tucked=[5, 6, 14], publicity=5)
    table.add_lander(MARS)
    table.me.missions[1].covered.append(2)
    table.public.gold_tiles[2].side = pb.GOLD_SIDE_INCOME_MOST
    table.public.gold_tiles[2].markers.append(OPPONENT)
    own, theirs = facts_of(table), facts_of(table, OPPONENT)
    for facts in (own, theirs):
        mine = facts.seats[ME]
        assert [(m.card, m.have, m.need) for m in mine.missions] == [(31, 1, 3), (78, 1, 3)]
        assert named(mine.income) == {"credit": 5, "energy": 3, "card": 1}
        assert (facts.gold_tiles[2].next_points, facts.gold_tiles[2].counts) == (4, [2, 0])
    assert [(m.card, m.have, m.need) for m in own.seats[ME].secret_goals] == [(51, 5, 8)]
    assert [*theirs.seats[ME].secret_goals, *theirs.actions, *theirs.unavailable] == []


def test_a_projection_counts_only_the_exertian_cards_that_the_viewer_sees():
    table = with_species("exertians", score=50, techs=[1, 2, 3])
    table.give_exertians(ME, played=[et(41)])
    table.add_trace(pb.TRACE_COLOUR_PINK, seat=ME, space=5)
    own, seen = facts_of(table).seats[ME], facts_of(table, OPPONENT).seats[ME]
    assert (own.danger, own.projected_score, own.projection_is_exact) == (7, 64 - 6, True)
    assert (seen.danger, seen.projected_score, seen.projection_is_exact) == (1, 50 - 5, False)


def test_the_spaces_that_turn_next_are_those_of_the_first_disc():
    assert facts_of(given()).turning_spaces == [at(1, sector) for sector in (0, 2, 3, 4, 7)]


def test_only_the_seat_to_act_is_told_of_an_action_and_only_of_a_legal_one():
    state = given().state
    with pytest.raises(engine.IllegalActionError, match="not that of the seat to act"):
        engine.action_facts(engine.Action(pass_round={}), engine.view(state, OPPONENT))
    with pytest.raises(engine.IllegalActionError, match="needs 2 credits"):
        engine.action_facts(engine.Action(launch={}), engine.view(state, ME))


def asked(table):
    return table.public.prompt.cause, table.public.prompt.remaining


def test_a_prompt_names_its_moon_and_counts_down():
    table = given(probes=[on(MARS)], energy=3, hand=[1, 2, 3], techs=[pb.TECH_PROBE_MOONS])
    table.land(moon=PHOBOS[1])
    cause = pb.Cause(kind=pb.CAUSE_KIND_LANDING, body=MARS, moon=PHOBOS[1])
    assert asked(table) == (cause, 2)
    table.tuck(card=1)
    assert asked(table) == (cause, 1)
    assert [each.cause for each in table.told("paid")] == [pb.Cause(kind=cause.kind, body=MARS)]
    assert [each.cause for each in table.told("gained")] == [
        cause,
        pb.Cause(kind=pb.CAUSE_KIND_CARD_INCOME, card=1),
    ]


def test_a_prompt_names_its_card_tech_space_or_species():
    table = holding(136)
    table.play_card(card=136)
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_CARD, card=136), 4)

    table = holding(122)
    table.play_card(card=122)
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_CARD, card=122), 3)

    table = given(hand=range(1, 8))
    table.pass_round()
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_PASS), 3)

    table = given(publicity=6)
    table.show_tile(pb.TECH_PROBE_MOONS, pb.TILE_BONUS_CARD)
    table.research()
    table.take_tech(tech=pb.TECH_PROBE_MOONS)
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_TECH, tech=pb.TECH_PROBE_MOONS), 1)

    table = given(data=1, computer_data=3, hand=[1])
    table.place_data(position=4)
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_COMPUTER, space=4), 1)

    table = with_species("anomalies", computer_data=6, energy=1)
    table.analyze()
    table.mark_trace(place=BOARD, space=2)
    space = {"species": pb.SPECIES_ANOMALIES, "colour": pb.TRACE_COLOUR_BLUE, "space": 2}
    assert asked(table) == (pb.Cause(kind=pb.CAUSE_KIND_BOARD_SPACE, **space), 1)
