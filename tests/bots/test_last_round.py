"""Before their last pass, the built-in bots take the points that are still to be had."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_bots.greedy import GreedyBot
from seti_bots.search import SearchBot
from tests.engine.given import ME, at, given

pytestmark = pytest.mark.parametrize("make", [GreedyBot, lambda: SearchBot(100)])

SHERLOC = 63  # Researches, and scores for each yellow trace at the end.


def play_last_round(bot, table):
    table.public.round, table.opponent.passed = 5, True
    while not engine.is_over(table.state):
        engine.apply(
            table.state, bot.choose(engine.view(table.state, ME), engine.legal_actions(table.state))
        )


def test_it_researches_with_the_publicity_that_is_left(make):
    table = given(publicity=8)
    play_last_round(make(), table)
    assert len(table.me.techs) == 1


def test_it_buys_a_card_that_scores_and_plays_it(make):
    table = given(publicity=3, credits=3, row=[20, SHERLOC, 21])
    for _ in range(5):
        table.add_trace(pb.TRACE_COLOUR_YELLOW)
    play_last_round(make(), table)
    assert table.me.end_game_cards == [SHERLOC]


def test_it_exchanges_what_is_left_to_land_its_probe(make):
    mars = at(2, 0)
    table = given(probes=[mars], energy=2, hand=[52, 53])
    play_last_round(make(), table)
    assert [craft.planet for craft in table.public.craft] == [pb.BODY_MARS]
