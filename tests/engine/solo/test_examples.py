"""Seven worked examples, each of which takes several rules together."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import (
    BLUE_TRACE,
    COMPUTER,
    JUPITER,
    LANDER,
    ORBITER,
    PINK_TRACE,
    PROBE,
    PUBLICITY,
    SATURN,
    TELESCOPE,
    YELLOW_TRACE,
)
from tests.engine.given import LEFT, ME, RIGHT, at, et
from tests.engine.solo.positions import (
    BARNARDS,
    BLUE_CARD,
    KEPLER,
    NUMBER_OF,
    PROCYON,
    PROXIMA,
    RED_CARD,
    RIVAL,
    SCAN_LEFT,
    SIRIUS,
    VEGA,
    VIRGINIS,
    YELLOW_CARD,
    against_rival,
    with_species,
)

ROW = [RED_CARD, BLUE_CARD, YELLOW_CARD]


def test_research():
    table = against_rival(stars=3, rival={"progress": 11, "publicity": 7})
    table.take_tiles(pb.TECH_COMPUTER_CARD, pb.TECH_COMPUTER_PUBLICITY)
    table.show_tile(pb.TECH_TELESCOPE_ADJACENT, pb.TILE_BONUS_ENERGY)
    table.rival_plays(6)
    rival = table.rival
    assert (rival.techs[-1], len(table.told("rotated"))) == (pb.TECH_TELESCOPE_ADJACENT, 1)
    assert (rival.score, rival.computer_data, rival.publicity) == (2, 0, 1)
    assert (table.progress(), table.solo.progress) == (2, 1)
    assert table.deck()[0] in range(5, 15)


def flight(unspent=(), orbiter=False):
    table = against_rival(offsets=(0, 1, 7), rival={"probe": True, "unspent": unspent})
    if orbiter:
        table.add_orbiter(JUPITER, bonus_space=1)
    table.rival_plays(4)
    assert [move.to_space for move in table.told("moved")][1:] == [at(2, 7), at(3, 7)]
    assert [gain.resource for gain in table.told("gained")[:2]] == [PUBLICITY] * 2
    return table, table.public.craft[-1]


def test_flight_with_a_probe_tech():
    table, craft = flight(unspent=[PROBE])
    assert (craft.moon, table.rival.score, table.progress()) == (pb.MOON_IO, 10, 4)
    assert (table.rival.publicity, table.solo.techs) == (2, [])


def test_flight_to_an_empty_jupiter():
    table, craft = flight()
    assert (craft.kind, table.signalled(), table.progress()) == (ORBITER, [7], 4)
    # The signal gives a second data.
    assert (table.rival.score, table.rival.computer_data) == (3, 1 + 1)


def test_flight_to_the_players_orbiter():
    table, craft = flight(orbiter=True)
    assert (craft.kind, table.rival.points.landings, table.rival.computer_data) == (LANDER, 7, 2)
    assert table.last_trace()[1] == YELLOW_TRACE


def test_scan():
    rival = {"computer_data": 3, "publicity": 4, "unspent": [TELESCOPE]}
    table = against_rival(row=ROW, rival=rival)
    table.set_signals(KEPLER, RIVAL, RIVAL, ME, ME)
    table.set_signals(VIRGINIS, ME)
    table.set_signals(PROCYON, ME)
    table.set_signals(SIRIUS, RIVAL, RIVAL)
    table.rival_plays(2)
    assert table.signalled() == [VEGA, KEPLER, PROCYON, PROXIMA]
    assert (table.rival.points.signals, table.progress()) == (2, 4)
    assert (table.rival.computer_data, table.rival.data) == (6, 1)
    # Its trace's discovery space gives the rival another publicity.
    assert (table.me.publicity, table.rival.publicity) == (1, 4 + 1 + 1)
    assert (table.last_trace()[1], table.signals(KEPLER)) == (PINK_TRACE, [ME])


def test_analysis():
    rival = {"computer_data": 6, "data": 4, "exofossils": 1, "unspent": [COMPUTER] * 2}
    table = against_rival(species=("centaurians", "oumuamua"), discovered=2, rival=rival)
    table.fill(LEFT, BLUE_TRACE, 1, 2, 3)
    table.fill(RIGHT, BLUE_TRACE, 2, 3)
    table.rival_plays(5)
    rival = table.rival
    assert table.last_trace() == (RIGHT, BLUE_TRACE, 4)
    assert (rival.score, rival.exofossils, rival.publicity, table.progress()) == (8, 2, 1, 5)
    assert (rival.computer_data, rival.data, table.solo.techs) == (4, 0, [COMPUTER])


def beside_the_anomalies(**position):
    table = with_species("anomalies", **position)
    table.fill(RIGHT, PINK_TRACE, 0)
    return table


def test_a_pink_trace():
    table = beside_the_anomalies(row=ROW)
    table.set_signals(BARNARDS, *[RIVAL] * 4)
    table.rival_plays(5)
    assert table.last_trace() == (LEFT, PINK_TRACE, 1)
    assert (table.rival.points.traces, table.progress()) == (4, 1)


@pytest.mark.parametrize(("card", "colour"), [(12, YELLOW_TRACE), (7, BLUE_TRACE)])
def test_a_trace_of_any_colour(card, colour):
    table = beside_the_anomalies(rival={"probe": True, "unspent": [PROBE]}, offsets=(0, 0, 4))
    table.add_lander(SATURN, moon=pb.MOON_ENCELADUS)
    table.rival_plays(card)
    first = table.told("trace_marked")[0]
    assert (first.side, first.trace.colour, first.trace.space) == (RIGHT, colour, 0)


def test_objectives():
    table = against_rival(objectives=["II.1", "III.6", "II.4"], publicity=6, row=ROW)
    table.public.round, table.solo.pile[:] = 3, [1]
    table.set_deck([1, SCAN_LEFT])
    table.show_tile(pb.TECH_PROBE_MOONS, pb.TILE_BONUS_POINTS)
    table.research()
    table.take_tech(tech=pb.TECH_PROBE_MOONS)
    assert len(table.offered("mark_task", task=1)) == 2
    table.mark_task(objective=NUMBER_OF["III.6"])
    table.settle()
    # The pass turns Earth to Barnard's Star.
    table.set_signals(BARNARDS, *[ME] * 4)
    table.pass_round()
    table.settle()
    assert table.marked() == [("III.6", 1), ("II.4", 1)]
    (spent,) = [n for n, event in enumerate(table.events) if event.HasField("objectives_spent")]
    assert (table.events[spent].objectives_spent.count, table.pile()) == (2, [])
    gained = table.events[spent + 1].gained
    assert (gained.resource, gained.count) == (pb.RESOURCE_PROGRESS, 3)


def test_the_end():
    left = {"objectives": ["III.2", "III.3", "III.4"], "stack": ["III.7"]}
    table = with_species("exertians", stars=4, score=155, rival={"score": 131}, **left)
    for player in table.public.players:
        player.gold_milestones, player.exertian_milestones = 3, 2
    table.rival_has_played(et(41), et(52))
    table.fill(LEFT, PINK_TRACE, 1, seat=RIVAL)
    table.fill(LEFT, PINK_TRACE, 2, 3)
    table.set_deck([])
    table.finish_game()
    assert [(it.danger, it.points_lost) for it in table.told("danger_scored")] == [(5, 0), (9, 17)]
    assert (engine.scores(table.state), engine.ranks(table.state)) == ([155, 155], [2, 1])
