"""The built-in bots, and looking ahead, in the solo game."""

from random import Random

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti.v1.exec_protocol_pb2 import ExecApply, ExecSample
from seti_bots import play_game
from seti_bots.evaluation import TUNED, Evaluation, Weights
from seti_bots.exec.look_ahead import LookAhead
from seti_bots.greedy import GreedyBot
from seti_bots.search import SearchBot
from tests.engine.given import ME, at
from tests.engine.solo.positions import RIVAL, against_rival

both_bots = pytest.mark.parametrize("make", [GreedyBot, lambda: SearchBot(100)])


def decide(bot, table):
    action = bot.choose(engine.view(table.state, ME), engine.legal_actions(table.state))
    table.events += engine.apply(table.state, action)


def play_turn(bot, table):
    turn = table.public.turn.number
    while table.public.turn.number == turn:
        decide(bot, table)


@both_bots
@pytest.mark.parametrize("objective", ["II.1", "II.2", "II.10"])
def test_it_researches_the_kind_of_tech_that_completes_an_objective(make, objective):
    table = against_rival(objectives=[objective], publicity=6, credits=0, energy=0)
    table.solo.objectives[0].marked.append(2)
    play_turn(make(), table)
    assert table.pile() == [objective]


@both_bots
@pytest.mark.parametrize("objective", ["II.7", "II.9"])
def test_it_lands_on_the_planet_that_completes_an_objective(make, objective):
    venus, mars = at(1, 2), at(2, 0)
    table = against_rival(objectives=[objective], probes=[venus, mars], credits=0, energy=3)
    table.public.round = 5  # Any earlier, the income from orbiting Mars can be worth more.
    play_turn(make(), table)
    assert table.pile() == [objective]


@both_bots
@pytest.mark.parametrize("objectives", [["III.7", "III.8"], ["III.8", "III.7"]])
def test_it_marks_the_task_that_completes_an_objective(make, objectives):
    table, bot = against_rival(objectives=objectives, credits=1, energy=2), make()
    table.solo.objectives[objectives.index("III.7")].marked.append(1)
    table.scan()
    while not table.marked():
        decide(bot, table)
    assert table.marked() == [("III.7", 2)]


def test_it_marks_the_harder_task_and_leaves_the_easier():
    table, bot = against_rival(objectives=["III.5", "II.2"], publicity=6), GreedyBot()
    table.solo.objectives[1].marked.append(1)
    table.research()
    table.take_tech(tech=pb.TECH_COMPUTER_CREDIT)
    while not table.marked():
        decide(bot, table)
    assert table.marked() == [("III.5", 1)]


def test_an_objective_that_a_plan_turns_up_counts_for_nothing():
    values = set()
    for imagined in ("I.1", "III.3"):
        table = against_rival(objectives=["III.4"], stack=[imagined], score=20)
        evaluation = Evaluation(table.state, ME)
        table.rival.passed = True
        table.idle()
        assert imagined in table.face_up()
        values.add(evaluation.value(table.state))
    assert len(values) == 1


def test_the_value_is_the_sum_of_its_terms_and_depends_on_nothing_hidden():
    state, memory = engine.new_game(seed=3, solo=4), None
    for number, action in enumerate(play_game([GreedyBot()], seed=3, solo=4).actions):
        engine.apply(state, action)
        if number % 20 == 0:
            imagined = engine.sample_state(engine.view(state, ME), Random(1))
            assert Evaluation(imagined, ME).value(imagined) == Evaluation(state, ME).value(state)
        without_network = Evaluation(state, ME, Weights(TUNED.by_name), memory)
        memory = without_network.memory
        unexplained = without_network.breakdown(state, passing=True)["correction"]
        assert unexplained == pytest.approx(0, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("stars", [1, 3, 5])
def test_search_plays_a_whole_game(stars):
    rules = "house" if stars == 3 else "publisher"
    assert play_game([SearchBot(100)], seed=stars, rules=rules, solo=stars).scores[ME] >= 100


def test_a_program_looks_ahead_through_the_rivals_turns():
    ahead = LookAhead(engine.view(engine.new_game(seed=1, solo=3), ME), Random(1))
    position, acted = ahead.sample(ExecSample()), set()
    while position.actions:
        assert position.to_act == ME
        position = ahead.apply(ExecApply(position=0, index=0, in_place=True, view_for=ME))
        acted |= {event.seat for event in position.events if event.HasField("rival_acted")}
    assert acted == {RIVAL}
    assert position.scores[RIVAL] > 50
