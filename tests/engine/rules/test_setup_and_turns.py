"""Set-up, rounds and turns, passing, the end, and secrets."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import (
    BARNARDS_STAR,
    BETA_PICTORIS,
    CARD,
    CREDIT,
    ENERGY,
    KEPLER_22,
    MARS,
    PINK_TRACE,
    PROCYON,
    PROXIMA_CENTAURI,
    SIRIUS_A,
    VEGA,
    VIRGINIS_61,
    YELLOW_TRACE,
)
from tests.engine.given import DISCOVERY, LEFT, ME, OPPONENT, OVERFLOW, Table, at, given

SEEDS = range(200)


def starts(**settings):
    return [engine.new_game(seed=seed, **settings) for seed in SEEDS]


def test_set_1_two_random_species_lie_face_down():
    games = starts()
    pairs = {tuple(state.hidden.species) for state in games}
    assert pairs == {(a, b) for a in range(1, 6) for b in range(1, 6) if a != b}
    assert {alien.species for state in games for alien in state.table.aliens} == {0}


def test_set_2_discs_and_sector_boards_are_placed_at_random():
    games = starts()
    for disc in range(3):
        assert {state.table.solar_system.offsets[disc] for state in games} == set(range(8))
    circles = {tuple(sector.star for sector in state.table.sectors) for state in games}
    assert len(circles) > 40  # of 3! orders times 8 turns
    boards = [
        (VEGA, PROCYON),
        (BARNARDS_STAR, SIRIUS_A),
        (PROXIMA_CENTAURI, KEPLER_22),
        (BETA_PICTORIS, VIRGINIS_61),
    ]
    for stars in circles:
        assert all(stars[(stars.index(first) + 1) % 8] == second for first, second in boards)
    assert not any(sector.signals for state in games for sector in state.table.sectors)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_set_3_the_row_has_three_cards_and_each_stack_one_more_than_the_players(players):
    table = engine.new_game(players, 1).table
    assert len(table.row) == 3
    assert table.round_stack_sizes == [players + 1] * 4
    assert table.deck_size == 138 - 3 - 4 * (players + 1) - 5 * players


def test_set_4_each_gold_tile_shows_a_random_side():
    games = starts()
    for tile in range(4):
        assert {state.table.gold_tiles[tile].side for state in games} == {
            2 * tile + 1,
            2 * tile + 2,
        }


@pytest.mark.parametrize(("players", "markers"), [(2, 2), (3, 1), (4, 0)])
def test_set_5_neutral_markers_make_up_for_missing_players(players, markers):
    assert engine.new_game(players, 1).table.neutral_markers == [markers, markers]


def test_set_6_each_tech_stack_is_shuffled_and_shows_its_top_bonus():
    games = starts()
    assert [stack.tech for stack in games[0].table.tech_stacks] == list(range(1, 13))
    for stack in range(12):
        assert {state.table.tech_stacks[stack].top for state in games} == {1, 2, 3, 4}


def test_set_7_players_start_alike_but_for_points_and_must_tuck_in_turn_order():
    table = Table(engine.new_game(4, 1, "publisher"))
    assert engine.scores(table.state) == [1, 2, 3, 4]
    for player in table.public.players:
        assert (player.publicity, player.credits, player.energy, player.hand_size) == (4, 4, 3, 5)
    for seat in range(4):
        assert (table.to_act, table.kinds()) == (seat, {"tuck"})
        table.tuck(card=table.hand(seat)[0])
    assert (table.to_act, table.prompt) == (0, "main_action")


def test_turn_1_five_rounds_start_one_seat_further_each():
    table, order = given(players=3), []
    while not table.public.over:
        order.append((table.public.round, table.to_act))
        table.pass_round()
        table.settle()
    assert order == [(r + 1, (r + seat) % 3) for r in range(5) for seat in range(3)]


def test_turn_1_those_who_have_passed_are_skipped():
    table = given(players=3, hand=[110], credits=1)
    table.give(OPPONENT, passed=True)
    table.play_card(card=110)
    table.settle()
    assert table.to_act == 2


def test_turn_2_free_actions_come_before_within_and_after_the_one_main_action():
    table = given(hand=[6, 10, 22], credits=3, energy=2, publicity=3, row=[1, 2, 3], deck_top=[4])
    table.use_corner(card=6)
    table.scan()
    table.buy_card(card=1)
    assert {each.card for each in table.offered("signal_card")} == {4, 2, 3}
    table.signal_card(card=4)
    table.mark_signal(sector=2)
    assert table.prompt == "end_turn"
    assert "launch" not in table.kinds()
    table.use_corner(card=10)
    assert table.me.data == 4


def test_turn_3_a_free_action_is_resolved_whole():
    table = given(hand=[1, 2, 3], credits=2, data=1)
    table.exchange(give=CARD, gain=ENERGY)
    assert table.kinds() == {"discard"}


def test_turn_3_passing_allows_no_free_action_and_ends_the_turn():
    table = given(hand=[1], credits=2, data=1)
    table.pass_round()
    assert table.kinds() == {"keep_card"}
    table.take("keep_card", card=table.offered("keep_card")[0].card)
    assert table.to_act == OPPONENT


def test_turn_3_no_free_action_on_anothers_turn_or_between_turns():
    table = given(hand=[44], credits=1)
    table.give(OPPONENT, hand=[1], credits=4, score=23)
    table.public.sectors[0].signals[:] = [OPPONENT] * 3
    table.play_card(card=44)
    table.complete_sector()
    assert (table.to_act, table.kinds()) == (OPPONENT, {"mark_trace"})
    table.mark_trace(side=LEFT, place=OVERFLOW)
    table.end_turn()
    assert (table.to_act, table.kinds()) == (OPPONENT, {"mark_gold_tile"})


def test_turn_3_cards_shown_for_a_reward_cannot_be_exchanged_for_more_to_show():
    table = given(hand=[90, 1, 6, 10], credits=1)
    table.play_card(card=90)
    assert "exchange" in table.kinds()
    table.show_card(card=1)
    assert table.kinds() == {"show_card", "skip"}
    table.skip()
    assert "exchange" in table.kinds()


def test_turn_4_milestones_come_before_discoveries_and_both_before_the_next_turn():
    table = given(computer_data=6, energy=1, score=20)
    table.add_trace(PINK_TRACE, place=DISCOVERY)
    table.add_trace(YELLOW_TRACE, place=DISCOVERY)
    table.analyze()
    table.mark_trace(side=LEFT, place=DISCOVERY)
    assert (table.prompt, table.public.aliens[0].species) == ("gold_tile", 0)
    table.settle()
    assert table.public.aliens[0].species == pb.SPECIES_CENTAURIANS


def test_turn_5_an_effect_that_cannot_be_resolved_is_skipped_and_the_rest_go_on():
    table = given(hand=[5], credits=3, probes=[at(4, 2)])
    table.play_card(card=5)
    assert (table.me.probes, table.me.publicity) == ([at(4, 2)], 1)


def test_turn_5_a_step_waits_for_free_actions_that_could_change_it():
    table = given(
        hand=[13], credits=1, energy=1, probes=[at(1, 1)], techs=[pb.TECH_PROBE_ASTEROIDS]
    )
    table.play_card(card=13)
    assert table.kinds() == {"skip", "move"}
    table.move(to_space=at(1, 2))
    assert table.me.points.landings == 5  # Once possible, the landing is mandatory.


def test_turn_6_publicity_and_data_are_capped_and_nothing_else():
    table = given(hand=[14, 2], credits=902, publicity=10, data=5)
    table.play_card(card=14)
    table.exchange(give=CREDIT, gain=ENERGY)
    assert (table.me.publicity, table.me.data, table.me.credits) == (10, 6, 898)


def test_turn_7_a_turn_offers_free_actions_for_200_decisions():
    table = given(credits=1000)
    for _ in range(200):
        table.exchange(give=CREDIT, gain=CREDIT)
    assert table.kinds() == {"launch", "pass_round"}
    table.launch()
    table.my_next_turn()
    assert "exchange" in table.kinds()


def test_pass_1_discard_to_four_keep_a_card_and_the_first_to_pass_rotates():
    table = given(hand=[6, 10, 22, 24, 26, 31])
    stack = set(table.state.hidden.round_stacks[0].cards)
    table.pass_round()
    table.discard(card=6)
    table.discard(card=10)
    assert {each.card for each in table.offered("keep_card")} == stack
    table.keep_card(card=(mine := min(stack)))
    assert (set(table.hand()), table.me.data) == ({22, 24, 26, 31, mine}, 0)
    table.pass_round()
    table.keep_card(card=max(stack))
    assert table.public.solar_system.offsets == [1, 0, 0]
    assert table.public.discards == [6, 10, sorted(stack)[1]]


def test_pass_1_the_last_round_has_a_rotation_but_no_stack():
    table = given()
    table.finish_game()
    assert table.public.solar_system.offsets == [1, 0, 0]
    assert not table.told("card_gained")


@pytest.mark.parametrize("rules", ["house", "publisher"])
def test_pass_2_income_is_taken_for_four_rounds(rules):
    table = given(rules=rules, tucked=[2, 1, 6, 3])  # credit, energy, energy, card
    table.pass_round()
    table.settle()
    table.pass_round()
    table.settle()
    assert (table.me.credits, table.me.energy, table.me.hand_size) == (4, 4, 1 + 2)
    while not table.public.over:
        table.pass_round()
        table.settle()
    assert (table.me.credits, table.opponent.credits, table.opponent.energy) == (16, 12, 8)


def test_end_1_final_points_set_off_no_milestones():
    table = given(score=19, end_game_cards=[14])
    table.public.neutral_markers[:] = [2, 2]
    table.add_lander(MARS)
    table.add_orbiter(MARS)
    table.finish_game()
    assert engine.scores(table.state) == [27, 0]
    assert not table.told("gold_tile_marked") + table.told("trace_marked")
    assert not engine.legal_actions(table.state)


def test_end_2_equal_totals_share_their_rank():
    table = given(players=4, score=10)
    table.give(2, score=10)
    table.give(3, score=5)
    table.finish_game()
    assert engine.ranks(table.state) == [1, 4, 1, 3]


def test_hide_1_no_view_depends_on_decks_covered_tiles_species_or_the_seed():
    state, other = engine.new_game(2, 1), engine.new_game(2, 2)
    views = [engine.view(state, seat) for seat in (None, 0, 1)]
    state.hidden.CopyFrom(other.hidden)
    assert [engine.view(state, seat) for seat in (None, 0, 1)] == views


def test_hide_2_a_hand_a_stack_and_the_card_kept_are_seen_by_one_seat():
    table = given(hand=[1, 2])
    table.pass_round()
    assert len(engine.view(table.state, ME).secrets.offer) == 3
    assert not engine.view(table.state, OPPONENT).secrets.offer
    table.keep_card(card=(kept := table.offered("keep_card")[0].card))
    for viewer, known in ((ME, kept), (OPPONENT, 0), (None, 0)):
        events = engine.events_for(table.events, viewer)
        assert [e.card_gained.card for e in events if e.HasField("card_gained")] == [known]
    spectator = engine.view(table.state, None)
    assert not spectator.HasField("secrets")
    assert (spectator.table.players[ME].hand_size, spectator.table.players[ME].known_cards) == (
        3,
        [],
    )


def test_hide_3_cards_from_the_row_and_discards_are_public():
    table = given(hand=[6], publicity=3, row=[1, 2, 3])
    table.buy_card(card=2)
    table.use_corner(card=6)
    seen = engine.view(table.state, OPPONENT).table
    assert (seen.players[ME].known_cards, seen.discards) == ([2], [6])
    table.use_corner(card=2)
    assert not table.me.known_cards
