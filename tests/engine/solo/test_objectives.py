"""The rules of objectives, and the end of the game."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import BLUE_TRACE, JUPITER, PINK_TRACE
from tests.engine.given import LEFT, ME, at, et
from tests.engine.solo.positions import (
    FREE_RESEARCH,
    LAUNCH,
    NUMBER_OF,
    RIVAL,
    SCAN_LEFT,
    VEGA,
    against_rival,
    with_species,
)


def tasks_offered(table):
    return [(each.objective, each.task) for each in table.offered("mark_task")]


def with_pile(count, **position):
    table = against_rival(**position)
    table.solo.pile.extend(range(5, 5 + count))
    return table


def test_solo_44_tasks_are_marked_in_any_order_and_give_nothing():
    table = against_rival(objectives=["III.1"], credits=3, publicity=6, hand=[110])
    table.play_card(card=110)
    table.my_next_turn()
    assert table.face_up() == {"III.1": [2]}
    table.launch()
    table.settle()
    assert (table.pile(), table.me.score, table.me.completed_missions) == (["III.1"], 0, [])


def test_solo_44_the_rivals_deeds_mark_nothing():
    table = against_rival(objectives=["III.8", "I.4", "III.5"], rival={"publicity": 7})
    for card in (LAUNCH, 2, SCAN_LEFT):
        table.rival_plays(card)
    assert (table.happened("launched", "tech_taken", "scan_started"), table.marked()) == (
        ["launched", "tech_taken", "scan_started"],
        [],
    )


def test_solo_45_one_event_marks_one_task_of_the_players_choice_before_a_missions_space():
    table = against_rival(objectives=["III.1", "III.8"], credits=2, missions=[79])
    table.launch()
    assert tasks_offered(table) == [(NUMBER_OF["III.1"], 1), (NUMBER_OF["III.8"], 1)]
    assert (table.prompt, table.kinds()) == ("task", {"mark_task"})
    table.mark_task(objective=NUMBER_OF["III.8"])
    assert (table.face_up(), table.prompt) == ({"III.1": [], "III.8": [1]}, "mission_space")


def test_solo_45_an_event_before_the_tile_is_face_up_does_not_count():
    table = against_rival(objectives=["III.4", "III.3"], stack=["III.1"], credits=2)
    table.launch()
    table.settle()
    assert table.face_up()["III.1"] == []


def test_solo_45_a_task_is_marked_after_the_events_own_reward():
    table = against_rival(objectives=["III.6", "I.2"], probes=[at(1, 2)], energy=3)
    table.land()
    assert table.prompt == "trace"
    table.mark_trace(side=LEFT, place=pb.TRACE_PLACE_DISCOVERY)
    assert table.prompt == "task"


def test_solo_46_an_amount_is_marked_the_moment_that_it_is_reached_and_is_not_spent():
    table = against_rival(objectives=["I.4", "III.1"], credits=1, publicity=6, hand=[110])
    table.play_card(card=110)
    assert (table.marked(), table.me.publicity) == ([("I.4", 1), ("III.1", 2)], 9)
    table.buy_card(card=0)
    assert table.face_up() == {"I.4": [1], "III.1": [2]}


def test_solo_46_it_is_marked_as_its_tile_is_turned_up_and_only_the_pool_counts():
    table = against_rival(stack=["I.1", "I.3"], score=16, data=4, computer_data=6)
    table.rival_plays(LAUNCH)
    assert table.face_up() == {"I.1": [1], "I.3": []}


def test_solo_47_a_cards_research_and_its_launch_are_two_events():
    table = against_rival(objectives=["III.1", "III.6"], credits=3, hand=[59])
    table.play_card(card=59)
    while table.prompt != "tech":
        table.proceed()
    table.take_tech(tech=pb.TECH_PROBE_LIMIT)
    table.settle()
    assert table.marked() == [("III.1", 1), ("III.6", 1)]


def test_solo_47_a_trace_of_any_colour_counts_as_the_colour_marked():
    for colour, marked in ((BLUE_TRACE, [("III.2", 1)]), (PINK_TRACE, [])):
        table = against_rival(objectives=["III.2"], credits=2, hand=[75])
        table.play_card(card=75)
        table.mark_trace(side=LEFT, colour=colour, place=pb.TRACE_PLACE_OVERFLOW)
        assert table.marked() == marked


def test_solo_47_a_scan_and_the_sector_that_it_wins_are_two_events():
    table = against_rival(objectives=["III.7", "III.3"], credits=1, energy=2)
    table.set_signals(VEGA, ME, ME, ME)
    table.scan()
    table.settle()
    assert table.marked() == [("III.7", 1), ("III.3", 1)]


def test_solo_48_a_moon_counts_as_its_planet():
    moons = [pb.TECH_PROBE_MOONS]
    table = against_rival(objectives=["II.8"], probes=[at(3, 0)], energy=3, techs=moons)
    table.land(moon=pb.MOON_IO)
    assert table.marked() == [("II.8", 1)]


def test_solo_48_a_push_on_the_rivals_turn_is_a_visit_for_a_task_but_not_for_a_mission():
    table = against_rival(objectives=["II.3"], offsets=(0, 1, 7), probes=[at(1, 5)], missions=[129])
    table.rival_plays(FREE_RESEARCH)
    assert (table.marked(), table.prompt) == ([("II.3", 1)], "main_action")


def test_solo_48_a_capsules_visit_and_its_delivery_count():
    table = with_species("mascamites", objectives=["II.3", "II.1"], energy=3, missions=[et(7)])
    table.me.capsules.add(id=1, space=at(1, 2), origin=JUPITER)
    table.state.secrets[ME].capsules.append(pb.SAMPLE_POINTS)
    table.move(to_space=at(1, 1))
    table.move(to_space=at(1, 0))
    table.deliver()
    assert table.marked() == [("II.3", 1), ("II.1", 2)]


def test_solo_48_a_triggered_mission_counts_with_its_last_space():
    table = against_rival(objectives=["II.1"], credits=1, hand=[110], missions=[106])
    table.me.missions[0].covered[:] = [2, 3]
    table.play_card(card=110)
    table.cover_space()
    assert table.marked() == [("II.1", 2)]


def test_solo_48_completing_the_oumuamua_tile_is_no_win():
    table = with_species("oumuamua", objectives=["I.2"])
    table.public.oumuamua_signals[:] = [ME, ME]
    table.rival_plays(17)
    assert (len(table.told("sector_completed")), table.marked()) == (1, [])


def test_solo_48_a_card_counts_at_payment_and_only_if_played_for_three_credits():
    table = against_rival(objectives=["II.11"], credits=7, hand=[9, 57, 85])
    table.use_corner(card=9)
    table.play_card(card=85)
    table.my_next_turn()
    assert table.marked() == []
    table.play_card(card=57)
    assert (table.marked(), table.prompt) == ([("II.11", 2)], "take_card")


def test_solo_49_completed_tiles_are_replaced_as_the_turn_ends_before_milestones():
    table = against_rival(objectives=["III.4", "III.3", "III.2"], stack=["II.1", "II.2"])
    table.give(ME, probes=[at(1, 2)], credits=3, energy=1, score=20)
    table.orbit()
    table.skip()
    assert (table.face_up()["III.4"], table.pile()) == ([1], [])
    table.end_turn()
    assert (table.prompt, table.pile()) == ("gold_tile", ["III.4"])
    assert (list(table.face_up()), table.solo.stack_size) == (["III.3", "III.2", "II.1"], 1)


def test_solo_49_a_pass_ends_a_turn_with_what_its_rotation_completes():
    table = against_rival(objectives=["I.4"], probes=[at(1, 1)], publicity=7)
    table.end_round()
    assert table.happened("objective_completed", "turn_started")[0] == "objective_completed"


def test_solo_49_a_tile_completed_on_the_rivals_turn_waits_for_the_players():
    table = against_rival(objectives=["I.4"], probes=[at(1, 1)], publicity=7)
    table.rival_plays(FREE_RESEARCH)
    assert (table.face_up(), table.pile()) == ({"I.4": [1]}, [])


@pytest.mark.parametrize("number", [1, 5])
def test_solo_50_a_tile_completed_after_passing_counts_for_that_round(number):
    # The player's pass turns Earth to Vega, which the rival's scan then fills.
    table = against_rival(objectives=["III.3"], offsets=(7, 0, 0))
    table.public.round = number
    table.set_signals(VEGA, ME, ME, ME)
    table.set_deck([SCAN_LEFT])
    table.pass_round()
    table.settle()
    assert [*table.solo.pile, *table.solo.spent] == [NUMBER_OF["III.3"]]
    assert not any(each.missing for each in table.told("objectives_spent"))
    assert table.rival.points.objectives == 0


@pytest.mark.parametrize(
    ("number", "pile", "left", "missing"), [(1, 3, 2, 0), (2, 2, 0, 0), (3, 1, 0, 2), (4, 0, 0, 4)]
)
def test_solo_51_each_round_costs_more_tiles_and_each_one_short_is_three_progress(
    number, pile, left, missing
):
    table = with_pile(pile)
    table.public.round = number
    stated = engine.facts(engine.view(table.state, None)).solo
    assert (stated.due, stated.missing) == (number, missing)
    table.end_round()
    gains = [gain for gain in table.told("gained") if gain.cause.kind == pb.CAUSE_KIND_OBJECTIVES]
    assert (len(table.solo.pile), sum(gain.count for gain in gains)) == (left, 3 * missing)


def test_solo_51_no_debt_is_carried_over_and_income_comes_afterwards():
    table = against_rival()
    table.end_round()
    assert table.happened("objectives_spent", "income_taken") == [
        "objectives_spent",
        "income_taken",
    ]
    table.solo.pile.extend([5, 6, 7])
    table.end_round()
    assert [(it.count, it.missing) for it in table.told("objectives_spent")] == [(0, 1), (2, 0)]


def test_solo_51_a_milestone_that_this_scores_follows_the_next_turn():
    table = against_rival(rival={"progress": 10, "score": 17})
    del table.state.hidden.solo.reserve[:]
    table.public.starting_seat = RIVAL
    table.end_round()
    assert (table.public.round, table.rival.score, table.rival.gold_milestones) == (2, 17 + 8, 0)
    table.idle()
    assert table.rival.gold_milestones == 1


def test_solo_52_the_rival_scores_five_for_each_tile_face_up_or_in_the_stack():
    table = with_pile(4, objectives=["III.1", "III.3", "III.4"], stack=["II.1", "II.2"])
    table.solo.objectives[0].marked.append(1)
    table.set_deck([])
    table.finish_game()
    assert (engine.scores(table.state), len(table.solo.pile)) == ([0, 25], 4)
    assert table.rival.points.objectives == 25


def test_solo_53_the_rival_scores_its_exertian_cards_in_full_but_no_gold_tile_or_leftover():
    rival = {"publicity": 9, "data": 5, "exofossils": 3}
    table = with_species("exertians", stars=1, rival=rival, completed_missions=[5])
    table.take_tiles(1, 5, 9)
    for tile, side in zip(table.public.gold_tiles, (1, 3, 5, 7), strict=True):
        tile.side, tile.markers[:] = side, [RIVAL, ME]
    table.rival_has_played(et(52))
    table.set_deck([])
    table.finish_game()
    assert (engine.scores(table.state), table.rival.exertians_revealed) == ([3, 7], [et(52)])


def test_solo_54_the_rivals_loss_for_danger_is_a_tenth_of_its_total_with_objectives():
    table = with_species("exertians", objectives=["III.3", "III.4"], rival={"score": 12})
    table.rival_has_played(et(54))
    table.fill(LEFT, PINK_TRACE, 3, seat=RIVAL)
    table.fill(LEFT, PINK_TRACE, 4)
    table.set_deck([])
    table.finish_game()
    assert [(it.danger, it.points_lost) for it in table.told("danger_scored")] == [(2, 0), (3, 3)]
    assert table.rival.score == 12 + 10 + 8 - 3
    stated = engine.facts(engine.view(table.state, ME)).seats[RIVAL]
    assert (stated.danger, stated.projected_score, stated.projection_is_exact) == (3, 27, True)


@pytest.mark.parametrize(("mine", "ranks"), [(11, [1, 2]), (10, [2, 1]), (9, [2, 1])])
def test_solo_55_a_tie_is_a_loss(mine, ranks):
    table = against_rival(score=mine, rival={"score": 10})
    table.set_deck([])
    table.finish_game()
    assert engine.ranks(table.state) == engine.FastState(table.state).ranks() == ranks


def test_facts_tell_each_tasks_progress_and_count_a_completed_tile_as_good_as_collected():
    table = against_rival(objectives=["I.3", "III.1", "I.4"], stack=["II.1"], data=2, credits=3)
    table.give(ME, publicity=5, hand=[110])
    fast = engine.FastState(table.state)
    assert (fast.projected_scores()[RIVAL], fast.objectives_missing()) == (20, 1)
    table.play_card(card=110)
    table.buy_card(card=0)
    tasks = {NUMBER_OF["I.3"]: [(2, 5)], NUMBER_OF["III.1"]: [(0, 1), (5, 9)], 4: [(8, 8)]}
    facts, fast = engine.facts(engine.view(table.state, ME)), engine.FastState(table.state)
    stated = {it.objective: [(t.have, t.need) for t in it.tasks] for it in facts.solo.objectives}
    assert stated == fast.objectives() == tasks
    assert facts.seats[RIVAL].projected_points.objectives == fast.projected_scores()[RIVAL] == 15
    assert facts.solo.missing == fast.objectives_missing() == 0
    assert (facts.solo.next_tech, facts.seats[RIVAL].income) == (pb.TECH_COMPUTER_CREDIT, [])


@pytest.mark.parametrize(
    ("passed", "stack", "reveals"), [(False, [], True), (True, ["II.1"], True), (True, [], False)]
)
def test_ending_a_turn_reveals_if_the_rival_or_the_stack_turns_something_up(passed, stack, reveals):
    table = against_rival(stack=stack, credits=4, rival={"passed": passed})
    table.launch()
    stated = engine.action_facts(engine.Action(end_turn={}), engine.view(table.state, ME))
    assert (stated.reveals, stated.ends_draft, stated.effects) == (reveals, True, [])


def test_an_answer_on_the_rivals_turn_is_not_said_to_bring_the_rivals_tech():
    table = with_species("anomalies")
    anomaly = table.public.anomalies[0]
    anomaly.sector, anomaly.reward.resource = 1, pb.RESOURCE_ANY_CARD
    table.fill(LEFT, anomaly.colour, 1)
    table.rival_plays(FREE_RESEARCH)
    assert (table.prompt, table.rival.techs) == ("take_card", [])
    stated = engine.facts(engine.view(table.state, ME)).actions
    assert [list(each.effects) for each in stated] == [[]] * 4
    table.take_card(card=0)
    assert len(table.rival.techs) == 1
