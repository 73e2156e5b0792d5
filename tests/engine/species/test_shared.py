"""The rules that the species share, and their boards."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import CARD, CREDIT, PINK_TRACE, TRACE_COLOURS
from tests.engine.given import DISCOVERY, LEFT, ME, OPPONENT, RIGHT, et, given
from tests.engine.species.positions import (
    about_to_discover,
    board_spaces,
    end_a_turn,
    marking_any_trace,
    with_species,
)

WITH_DECKS = [("mascamites", 1), ("anomalies", 11), ("oumuamua", 21), ("centaurians", 31)]


@pytest.mark.parametrize(("name", "first"), WITH_DECKS)
def test_alien_1_a_card_for_each_discovery_marker_and_one_face_up(name, first):
    table = about_to_discover(name, [OPPONENT, None, OPPONENT], players=3)
    end_a_turn(table)
    alien = table.public.aliens[0]
    assert ([player.hand_size for player in table.public.players], alien.deck_size) == (
        [0, 2, 0],
        7,
    )
    assert {alien.face_up_card, *table.hand(OPPONENT)} < set(range(et(first), et(first + 10)))


@pytest.mark.parametrize("face_up", [True, False])
def test_alien_2_an_alien_card_is_the_face_up_one_or_the_top_of_its_deck(face_up):
    table = with_species("anomalies", discovered=2, publicity=3)
    shown, top = table.public.aliens[0].face_up_card, table.state.hidden.alien_decks[0].cards[-1]
    assert not table.offered("buy_card", card=shown)
    marking_any_trace(table).mark_trace(side=LEFT, colour=PINK_TRACE, space=1)
    assert [each.card for each in table.offered("take_card")] == [shown, 0]
    table.take_card(card=shown if face_up else 0)
    after = (table.hand(), table.public.aliens[0].face_up_card)
    assert after == (([shown], top) if face_up else ([top], shown))


@pytest.mark.parametrize("left", [1, 0])
def test_alien_3_an_exhausted_deck_gives_its_last_card_and_then_none(left):
    table = with_species("anomalies")
    table.give(OPPONENT, hand=range(et(11 + left), et(21)))
    marking_any_trace(table).mark_trace(colour=PINK_TRACE, space=1)
    assert (table.hand(), table.public.aliens[0].face_up_card) == ([et(11)] * left, 0)
    assert table.me.points.traces == 4


def test_alien_4_an_alien_card_in_the_hand_is_a_card_like_any_other():
    hand = [1, 2, *range(et(11), et(18))]
    table = with_species("anomalies", hand=hand, computer_data=3, data=1, credits=1)
    table.use_corner(card=et(14))
    table.place_data()
    table.tuck(card=et(15))
    table.exchange(give=CARD, gain=CREDIT)
    table.discard(card=1)
    table.discard(card=et(11))
    assert (table.me.score, table.me.energy, table.me.credits) == (1, 1, 2)
    table.pass_round()
    assert len(table.offered("discard")) == 5


def test_alien_5_a_discarded_alien_card_leaves_the_game():
    table = with_species("anomalies", hand=[et(11), et(12)], credits=1)
    table.use_corner(card=et(11))
    table.play_card(card=et(12))
    alien = table.public.aliens[0]
    assert (alien.discards, alien.deck_size, table.public.discards) == ([et(11), et(12)], 7, [])


def test_alien_6_spaces_are_marked_in_any_order_and_only_repeatable_ones_twice():
    table = with_species("anomalies")
    table.add_trace(PINK_TRACE, seat=OPPONENT, space=3)
    table.add_trace(PINK_TRACE, seat=OPPONENT, space=5)
    assert board_spaces(marking_any_trace(table)) == [1, 2, 4, 5]


@pytest.mark.parametrize(
    ("exofossils", "spaces"), [(0, [2, 3, 4]), (3, [2, 3, 4, 5]), (4, [1, 2, 3, 4, 5])]
)
def test_alien_7_a_space_needs_its_whole_cost(exofossils, spaces):
    assert (
        board_spaces(marking_any_trace(with_species("oumuamua", exofossils=exofossils))) == spaces
    )


def test_alien_8_a_trace_from_an_alien_card_may_go_to_either_species():
    table = with_species("anomalies", hand=[et(19)], credits=1)
    table.play_card(card=et(19))
    assert {each.side for each in table.offered("mark_trace")} == {LEFT, RIGHT}


def test_alien_9_a_discovery_goes_clockwise_from_the_turn_that_ended():
    table = with_species("exertians", discovered=0, players=3)
    end_a_turn(table)
    table.give(ME, passed=True)
    for colour, seat in zip(TRACE_COLOURS, range(3), strict=True):
        table.add_trace(colour, seat=seat, place=DISCOVERY)
    end_a_turn(table)
    for seat in (1, 2, 0):
        assert (table.to_act, table.prompt) == (seat, "exertian_card")
        table.skip()


@pytest.mark.parametrize(("score", "prompt"), [(114, "main_action"), (115, "message_reward")])
def test_alien_10_a_threshold_is_a_total_and_is_resolved_between_turns(score, prompt):
    table = about_to_discover("centaurians", [None] * 3, score=100, gold_milestones=3, credits=9)
    end_a_turn(table)
    table.give(ME, score=score)
    end_a_turn(table)
    assert (table.prompt, table.public.prompt.free_actions) == (prompt, prompt == "main_action")


def test_alien_11_gold_then_centaurian_then_exertian_even_after_the_last_turn():
    table = given(species=("exertians", "centaurians"), discovered=2, score=45, credits=1)
    table.public.round = 5
    table.give(OPPONENT, passed=True)
    table.pass_round()
    prompts = []
    while not table.public.over:
        prompts.append(table.prompt)
        if table.prompt == "message_reward":
            table.take_message_reward(place=4)  # 8 points, and so past 50
        else:
            engine.apply(table.state, engine.autopilot(table.state))
    assert prompts == ["gold_tile", "message_reward", "gold_tile", "exertian_card", "exertian_card"]


def test_alien_12_all_see_the_backs_in_a_hand_but_not_the_faces():
    table = about_to_discover("anomalies", [ME, ME, None])
    end_a_turn(table)
    seen = engine.view(table.state, OPPONENT).table.players[ME]
    assert (seen.alien_backs, seen.known_cards) == ([pb.SPECIES_ANOMALIES] * 2, [])
    events = engine.events_for(table.events, OPPONENT)
    assert [e.card_gained.card for e in events if e.HasField("card_gained")] == [0, 0]


# Each column from the bottom: points, then a letter for each thing gained (a for an alien card, k
# for any card, c, e, p, d and x for resources), with capitals for what is paid.
BOARDS = {
    "mascamites": ["5a 3a 5 4", "5a 3a 5 4", "5a 3a"],
    "anomalies": ["4a 2a 2p 3 2"] * 3,
    "oumuamua": ["25XXXX 3ax 3a 2x 6X"] * 3,
    "centaurians": ["5a 3a 5 15DDD 6D"] * 3,
    "exertians": ["9c 7c 5c 4c 3p", "6ek 4ek 2ek 1ek 3p", "6dp 4dp 2dp 1dp 3p"],
}


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("colour", TRACE_COLOURS)
def test_what_each_space_of_each_board_costs_and_gives(name, colour):
    marked = []
    for space in range(1, len(BOARDS[name][colour - 1].split()) + 1):
        table = with_species(name, exofossils=4, data=3)
        del table.me.messages[:]
        marking_any_trace(table).mark_trace(side=LEFT, colour=colour, space=space)
        table.settle()
        me = table.me
        gained = "a" * len(me.alien_backs) + "c" * me.credits + "e" * me.energy
        gained += "k" * (me.hand_size - len(me.alien_backs))
        for letter, change in (("d", me.data - 3), ("p", me.publicity), ("x", me.exofossils - 4)):
            gained += letter * change + letter.upper() * -change
        marked.append(f"{me.points.traces}{gained}")
    assert " ".join(marked) == BOARDS[name][colour - 1]
