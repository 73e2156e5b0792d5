import random
from collections import Counter

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import ASTEROIDS, COMPUTER, EARTH, MARS, PROBE, TELESCOPE
from tests.engine.given import LEFT, ME, RIGHT, at
from tests.engine.solo.positions import (
    BLUE_CARD,
    FREE_RESEARCH,
    ID_OF,
    LAUNCH,
    PIECES,
    PROCYON,
    RED_CARD,
    RIVAL,
    SCAN_LEFT,
    SCAN_RIGHT,
    VEGA,
    YELLOW_CARD,
    SoloTable,
    against_rival,
)

ALL_TECHS = range(1, 13)


def fresh(stars=3, seed=1, rules="house"):
    return SoloTable(engine.new_game(seed=seed, rules=rules, solo=stars))


def test_solo_1_it_is_a_game_for_two_whose_seats_take_turns_to_start():
    table = fresh()
    assert len(table.public.players) == 2
    assert (table.public.round_stack_sizes, table.public.neutral_markers) == ([3] * 4, [2, 2])
    first = table.public.starting_seat
    table.events += engine.apply(table.state, engine.autopilot(table.state))
    while not table.public.over:
        assert table.to_act == ME
        table.events += engine.apply(table.state, engine.autopilot(table.state))
    pairs = zip(table.events, table.events[1:], strict=False)
    starters = [turn.seat for event, turn in pairs if event.HasField("round_started")]
    assert starters == [first, 1 - first, first, 1 - first, first]


@pytest.mark.parametrize(
    ("stars", "track", "start", "advanced", "objectives"),
    [
        (1, (COMPUTER, TELESCOPE, PROBE), 1, 0, 0),
        (2, (COMPUTER, TELESCOPE, PROBE), 1, 0, 10),
        (3, (TELESCOPE, PROBE, COMPUTER), 1, 1, 12),
        (4, (COMPUTER, TELESCOPE, PROBE), 4, 1, 15),
        (5, (PROBE, COMPUTER, TELESCOPE), 9, 1, 17),
    ],
)
def test_solo_2_the_difficulty_sets_the_track_the_cards_and_the_objectives(
    stars, track, start, advanced, objectives
):
    solo = fresh(stars).solo
    assert (solo.progress, solo.deck_size, solo.reserve_size) == (
        start,
        4 + advanced,
        10 - advanced,
    )
    assert len(solo.objectives) + solo.stack_size == objectives
    techs = [4 * (kind - 1) + dots for kind in track for dots in (1, 2, 3, 4)]
    assert PIECES.difficulties[stars - 1].track == techs
    table = against_rival(stars=stars, rival={"progress": 6})
    table.rival_plays(FREE_RESEARCH)
    assert table.rival.techs == [techs[5]]


def test_solo_2_at_one_star_no_objectives_are_due_or_scored():
    table = against_rival(stars=1)
    table.end_round()
    table.finish_game()
    assert not table.happened("objectives_spent", "objectives_scored")
    assert not [
        gain for gain in table.told("gained") if gain.cause.kind == pb.CAUSE_KIND_OBJECTIVES
    ]


def test_solo_3_either_seat_may_start_and_the_rival_gets_only_publicity():
    tables = [fresh(seed=seed) for seed in range(8)]
    assert {table.public.starting_seat for table in tables} == {ME, RIVAL}
    for table in tables:
        me, rival = table.me, table.rival
        assert [me.score, rival.score] == ([1, 2] if table.public.starting_seat == ME else [2, 1])
        assert (me.publicity, me.credits, me.energy, me.hand_size) == (4, 4, 3, 5)
        assert {field.name for field, _ in rival.ListFields()} == {"score", "points", "publicity"}
        assert (rival.publicity, table.solo.progress) == (4, 1)
        assert (table.prompt, table.to_act) == ("tuck", ME)


def test_solo_4_the_deck_has_the_basic_cards_and_from_three_stars_an_advanced_one():
    assert sorted(fresh(2).deck()) == [1, 2, 3, 4]
    tables = [fresh(3, seed) for seed in range(8)]
    for table in tables:
        assert sorted(table.deck())[:4] == [1, 2, 3, 4]
        assert sorted([*table.deck(), *table.state.hidden.solo.reserve]) == list(range(1, 15))
    assert len({max(table.deck()) for table in tables}) > 1
    assert len({table.deck().index(max(table.deck())) for table in tables}) > 1


@pytest.mark.parametrize(
    ("stars", "counts"), [(2, (2, 3, 5)), (3, (2, 4, 6)), (4, (2, 6, 7)), (5, (2, 7, 8))]
)
def test_solo_5_the_stack_has_the_levels_in_order_and_three_are_face_up(stars, counts):
    table, other = fresh(stars), fresh(stars, seed=2)
    stack = [ID_OF[each] for each in reversed(table.state.hidden.solo.stack)]
    levels = [label.index(".") for label in [*table.face_up(), *stack]]
    assert levels == [1] * counts[0] + [2] * counts[1] + [3] * counts[2]
    assert len(table.face_up()) == 3
    assert len({*table.face_up(), *stack}) == sum(counts)
    assert table.state.hidden.solo.stack != other.state.hidden.solo.stack


def test_solo_6_the_gold_tiles_lie_in_a_random_order():
    lines = [[(tile.side + 1) // 2 for tile in fresh(seed=n).public.gold_tiles] for n in range(6)]
    assert all(sorted(line) == [1, 2, 3, 4] for line in lines)
    assert len({tuple(line) for line in lines}) > 1


def test_solo_6_a_new_card_takes_the_place_of_the_old_one_and_gaps_fill_from_the_left():
    row = [RED_CARD, BLUE_CARD, YELLOW_CARD]
    table = against_rival(row=row, deck_top=[30, 31, 32], credits=2, publicity=3, hand=[45])
    table.play_card(card=45)
    table.signal_card(card=YELLOW_CARD)
    table.take("mark_signal", sector=5)
    table.buy_card(card=BLUE_CARD)
    table.signal_card(card=RED_CARD)
    table.take("mark_signal", sector=2)
    assert (table.public.row, table.solo.row_gaps) == ([31, 30, 32], [])


@pytest.mark.parametrize("rules", ["house", "publisher"])
def test_solo_7_no_switch_touches_the_rival(rules):
    start = fresh(rules=rules)
    assert (len(start.me.probes), start.rival.probes) == (rules == "house", [])

    table = against_rival(rules=rules)
    table.take_tiles(pb.TECH_TELESCOPE_PLANET, pb.TECH_TELESCOPE_HAND)
    table.rival_plays(SCAN_LEFT)
    assert len(table.signalled()) == 3
    table.rival_plays(FREE_RESEARCH)
    assert table.happened("rotated", "tech_taken") == ["rotated", "tech_taken"]
    table.end_round()
    assert [event.seat for event in table.events if event.HasField("income_taken")] == [ME]


def test_solo_8_the_rival_keeps_ten_publicity_at_most_and_never_spends_freely():
    table = against_rival(rival={"publicity": 10})
    table.rival_plays(LAUNCH)
    assert (table.rival.publicity, table.rival.probes) == (10, [table.space_of(EARTH)])
    assert not table.told("paid")


def test_solo_9_cards_and_tucks_are_progress_and_no_card_is_taken():
    # The orbit of Mars gives any card, a signal and a tuck.
    table = against_rival(rival={"probe": True}, offsets=(0, 0, 4), row=[RED_CARD, BLUE_CARD, 9])
    deck = table.public.deck_size
    table.rival_plays(4)
    assert table.told("craft_placed")[0].craft.planet == MARS
    assert (table.progress(), table.solo.progress) == (1 + 4, 6)
    assert (table.public.row, table.public.deck_size) == ([RED_CARD, BLUE_CARD, 9], deck)
    assert (table.rival.hand_size, table.rival.tucked) == (0, [])


def test_solo_10_going_round_the_track_puts_an_advanced_card_on_top_of_the_deck():
    table = against_rival(rival={"progress": 12})
    table.set_deck([10, 1])
    top = table.state.hidden.solo.reserve[-1]
    table.idle()
    assert (table.solo.progress, table.deck(), table.solo.reserve_size) == (1, [top, 1], 8)
    table.idle()
    assert table.solo.played == [10, top]


def test_solo_11_with_the_reserve_empty_that_step_scores_eight():
    table = against_rival(rival={"progress": 12})
    del table.state.hidden.solo.reserve[:]
    table.rival_plays(10)
    assert (table.rival.score, table.solo.progress, table.deck()) == (8, 1, [])


@pytest.mark.parametrize(
    ("before", "computer", "pool", "publicity", "progress"),
    [((0, 0), 3, 0, 1, 0), ((2, 0), 5, 0, 0, 4), ((4, 0), 6, 1, 0, 0), ((6, 6), 6, 9, 0, 0)],
)
def test_solo_12_data_fills_the_computer_for_its_rewards_and_then_a_pool_without_limit(
    before, computer, pool, publicity, progress
):
    table = against_rival(rival={"computer_data": before[0], "data": before[1]})
    table.rival_plays(SCAN_LEFT)
    assert (table.rival.computer_data, table.rival.data) == (computer, pool)
    assert (table.rival.publicity, table.progress()) == (publicity, progress)


def test_solo_13_one_tech_is_spent_in_an_action_and_only_one_of_the_right_kind():
    table = against_rival(rival={"unspent": [PROBE, TELESCOPE, TELESCOPE, COMPUTER]})
    table.rival_plays(SCAN_LEFT)
    assert (len(table.signalled()), table.solo.techs) == (4, [PROBE, TELESCOPE, COMPUTER])


def test_solo_13_techs_give_the_rival_no_ability_and_no_slot():
    table = against_rival(rival={"probe": True}, offsets=(1, 0, 0))
    table.take_tiles(pb.TECH_PROBE_ASTEROIDS, pb.TECH_PROBE_MOONS)
    plain = against_rival(rival={"probe": True}, offsets=(1, 0, 0))
    for each in (table, plain):
        each.rival_plays(12)
    assert table.told("moved") == plain.told("moved")
    assert ASTEROIDS not in [gain.cause.body for gain in table.told("gained")]
    table.rival_plays(FREE_RESEARCH)
    assert (table.solo.techs, table.rival.tech_slots) == ([COMPUTER], [])


def test_solo_14_the_rivals_orbiter_and_probe_are_another_players():
    table = against_rival(rival={"probe": True}, probes=[at(2, 0)], energy=2, credits=2, hand=[30])
    table.add_orbiter(MARS, RIVAL)
    assert table.offered("land", planet=MARS)
    table.play_card(card=30)
    assert table.offered("choose_probe", seat=RIVAL, space=at(1, 0))


def test_solo_14_a_spent_tech_still_counts_for_the_players_cards():
    table = against_rival(rival={"progress": 5}, credits=2, hand=[81])
    table.rival_plays(FREE_RESEARCH)
    table.rival_plays(SCAN_LEFT)
    assert not table.solo.techs
    table.play_card(card=81)
    assert table.me.techs == [pb.TECH_TELESCOPE_ADJACENT]


@pytest.mark.parametrize(
    ("tech", "publicity"), [(pb.TECH_TELESCOPE_ADJACENT, 2), (pb.TECH_TELESCOPE_HAND, 0)]
)
def test_solo_14_card_72_pays_for_a_tech_that_the_rival_has_spent(tech, publicity):
    table = against_rival(rival={"progress": 5}, credits=3)
    table.rival_plays(FREE_RESEARCH)
    table.rival_plays(SCAN_LEFT)
    assert not table.solo.techs
    table.give(ME, hand=[72])
    table.show_tile(tech, pb.TILE_BONUS_ENERGY)
    table.play_card(card=72)
    table.take_tech(tech=tech)
    table.settle()
    assert table.me.publicity == publicity


def test_solo_15_the_rival_takes_one_action_of_each_card_and_passes_with_an_empty_deck():
    table = against_rival(rival={"publicity": 6})
    table.set_deck([1, 2])
    table.idle()
    assert (table.happened("launched", "tech_taken"), table.solo.played) == (["launched"], [1])
    table.idle()
    assert (table.solo.played, table.rival.passed) == ([1, 2], False)
    table.idle()
    assert table.rival.passed
    table.events.clear()
    table.idle()
    assert [event.seat for event in table.events if event.HasField("turn_started")] == [ME]


def test_solo_15_once_the_player_has_passed_the_rival_plays_on_alone():
    table = against_rival(stars=1)
    table.set_deck([1, 3])
    table.pass_round()
    table.settle()
    assert table.happened("passed", "rival_card_revealed", "round_started")[:5] == [
        "passed", "rival_card_revealed", "rival_card_revealed", "passed", "round_started",
    ]  # fmt: skip


def test_solo_16_the_gain_follows_the_action_and_a_skipped_action_gives_nothing():
    table = against_rival()
    table.rival_plays(6)
    assert table.happened("launched", "gained") == ["launched", "gained", "gained"]
    assert (table.rival.publicity, table.progress()) == (1, 1)


def test_solo_16_with_no_possible_action_the_turn_ends_with_none():
    table = against_rival()
    table.take_tiles(*ALL_TECHS, count=4)
    table.rival_plays(FREE_RESEARCH)
    assert (table.solo.last_card, table.solo.last_action, table.solo.played) == (4, 0, [4])
    assert (table.happened("rotated", "gained"), table.prompt) == ([], "main_action")


@pytest.mark.parametrize(("card", "side"), [(SCAN_LEFT, LEFT), (SCAN_RIGHT, RIGHT)])
def test_solo_17_the_arrow_holds_after_passing_and_on_the_players_turn(card, side):
    table = against_rival(credits=1, energy=2, row=[YELLOW_CARD, 11, 17], deck_top=[19, 21, 22])
    table.rival_plays(card)
    table.rival_passes()
    table.public.solar_system.offsets[0] = PROCYON
    table.set_signals(PROCYON, *[RIVAL] * 4)
    # Both of the rival's discovery spaces are equally low, and the player's scan lets it win.
    table.scan()
    table.take("mark_signal", sector=PROCYON)
    table.settle()
    assert table.last_trace() == (side, pb.TRACE_COLOUR_PINK, 0)


def test_solo_18_a_species_card_takes_the_place_of_a_basic_one_for_good_and_acts_at_once():
    table = against_rival(species=("exertians", "anomalies"), discovered=1)
    table.rival_plays(3)
    revealed = [(each.card, each.replaces) for each in table.told("rival_card_revealed")]
    assert (revealed, table.solo.arrow) == ([(3, 0), (19, 3)], RIGHT)
    assert table.rival.exertians_played == 1
    table.idle()
    assert table.deck() == [19]


def test_solo_19_the_first_species_is_the_left_one_whichever_is_discovered_earlier():
    table = against_rival(species=("anomalies", "exertians"))
    for colour in (1, 2, 3):
        table.fill(RIGHT, colour, 0, seat=None)
    table.rival_plays(3)
    table.rival_plays(4)
    assert table.solo.played == [3, 19]


def test_solo_20_passing_shuffles_discards_for_progress_and_rotates():
    table = against_rival(rival={"progress": 12})
    table.solo.played[:] = [1, 2, 3, 4]
    *kept, top = table.state.hidden.round_stacks[0].cards
    new = table.state.hidden.solo.reserve[-1]
    table.rival_passes()
    assert (table.deck()[0], sorted(table.deck()[1:]), table.solo.played) == (new, [1, 2, 3, 4], [])
    assert (table.public.discards, table.progress(), len(table.told("rotated"))) == ([top], 1, 1)
    table.pass_round()
    assert sorted(each.card for each in table.offered("keep_card")) == sorted(kept)


def test_solo_20_each_pass_shuffles_the_deck_anew():
    decks = set()
    for number in range(1, 5):
        table = against_rival()
        table.public.round, table.solo.played[:] = number, [1, 2, 3, 4]
        table.rival_passes()
        decks.add(tuple(table.deck()))
    assert len(decks) > 1


def test_solo_20_passing_second_does_not_rotate_and_empties_the_stack():
    table = against_rival(stars=1)
    table.solo.played.append(LAUNCH)
    table.end_round()
    assert (len(table.told("rotated")), table.public.round_stack_sizes[0]) == (1, 0)
    assert len(table.public.discards) == 2


def test_solo_20_in_round_five_passing_only_rotates():
    table = against_rival()
    table.public.round = 5
    table.rival_passes()
    assert (table.progress(), table.public.discards, len(table.told("rotated"))) == (0, [], 1)


def test_solo_21_on_the_rivals_turn_the_player_chooses_and_milestones_follow_it():
    table = against_rival(score=23, energy=2, row=[RED_CARD, BLUE_CARD, YELLOW_CARD])
    table.set_signals(VEGA, ME, ME, ME)
    table.rival_plays(SCAN_LEFT)
    assert (table.prompt, table.to_act, table.public.turn.seat) == ("trace", ME, RIVAL)
    assert table.kinds() == {"mark_trace"}
    table.mark_trace(side=LEFT, place=pb.TRACE_PLACE_DISCOVERY)
    assert (table.prompt, table.public.turn.seat) == ("gold_tile", RIVAL)


def test_solo_56_no_view_tells_an_order_an_unseen_card_or_an_objective_left_out():
    state = fresh(stars=3).state
    view = engine.view(state, ME)
    samples = [engine.sample_state(view, random.Random(seed)) for seed in range(20)]
    hidden = [each.hidden.solo for each in samples]
    assert len({max(each.deck) for each in hidden}) > 5
    assert len({each.deck[-1] for each in hidden}) > 4
    assert len({each.reserve[-1] for each in hidden}) > 5
    assert len({frozenset(each.stack) for each in hidden}) > 5


def test_solo_57_the_rest_is_public_and_a_sample_keeps_to_it():
    table = against_rival(stars=3, rival={"progress": 12})
    table.set_deck([10, 1, 2])
    table.state.hidden.solo.reserve[:] = [5, 6, 7, 8, 9, 11, 12, 13, 14]
    table.solo.reserve_size = 9
    table.idle()
    seen = engine.view(table.state, None)
    solo = seen.table.solo
    assert (solo.played, solo.known_cards, solo.deck_size, solo.new_cards) == ([10], [1, 2], 3, 1)
    assert engine.events_for(table.events, None) == table.events
    decks = [engine.sample_state(seen, random.Random(n)).hidden.solo.deck for n in range(30)]
    assert all(sorted(deck[:2]) == [1, 2] for deck in decks)
    tops = Counter(deck[-1] for deck in decks)
    assert len(tops) > 5
    assert 10 not in tops
