"""Each of the five switches, alone, against the publisher's rules."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import EARTH
from tests.engine.given import ME, Table, at, given


def both(switch):
    return pytest.mark.parametrize("rules", [f"publisher,{switch}=on", f"house,{switch}=off"])


def test_house_is_the_default_and_has_every_switch_on():
    assert [on for _, on in engine.new_game().table.rules.ListFields()] == [True] * 5
    assert engine.new_game(rules="publisher").table.rules == engine.Rules()


@both("starting-probe")
def test_starting_probe(rules):
    table = Table(engine.new_game(3, 5, rules))
    expected = [table.space_of(EARTH)] if rules.endswith("on") else []
    assert [player.probes for player in table.public.players] == [expected] * 3


@both("venus-signal")
def test_planet_of_the_extra_signal(rules):
    table = given(rules=rules, credits=1, energy=2, publicity=1, techs=[pb.TECH_TELESCOPE_PLANET])
    table.scan()
    table.use_telescope()
    assert table.signals(2 if rules.endswith("on") else 4) == [ME]
    assert table.me.publicity == 0


@both("hand-signal-instead")
def test_hand_signal_instead_of_the_rows_or_besides_it(rules):
    table = given(
        rules=rules, hand=[2, 5], row=[1, 3, 4], credits=1, energy=2, techs=[pb.TECH_TELESCOPE_HAND]
    )
    table.scan()
    table.signal_card(card=2)
    table.mark_signal(sector=1)
    cards = {each.card for each in table.offered("signal_card")}
    assert cards == (set() if rules.endswith("on") else {1, 3, 4})


@both("hand-signal-instead")
def test_hand_signal_after_the_rows(rules):
    table = given(
        rules=rules, hand=[2], row=[1, 3, 4], credits=1, energy=2, techs=[pb.TECH_TELESCOPE_HAND]
    )
    table.scan()
    table.signal_card(card=4)
    table.mark_signal(sector=2)
    assert bool(table.offered("signal_card", card=2)) == rules.endswith("off")


@both("rotate-after-tech")
def test_order_of_research(rules):
    table = given(rules=rules, publicity=6)
    table.research()
    assert table.public.solar_system.offsets[0] == (0 if rules.endswith("on") else 1)
    table.take_tech(tech=pb.TECH_PROBE_LIMIT)
    table.settle()
    assert table.told("launched")[0].space == at(1, 0 if rules.endswith("on") else 1)
    assert table.public.solar_system.offsets == [1, 0, 0]


@both("income-on-pass")
def test_order_of_passing(rules):
    table, on = given(rules=rules), rules.endswith("on")
    table.pass_round()
    assert (table.prompt, table.public.solar_system.offsets[0]) == ("keep_card", 0 if on else 1)
    table.settle()
    assert (table.me.credits, table.public.solar_system.offsets[0]) == (3 if on else 0, 1)
    table.pass_round()
    table.settle()
    assert (table.me.credits, table.opponent.credits) == (3, 3)
