"""Cards that look at other cards, and cards that give life traces."""

from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    BLUE,
    LAUNCHED,
    LEFT,
    MARS,
    OVERFLOW,
    PINK,
    RIGHT,
    YELLOW,
    by_card,
    cards,
    do,
    holding,
    on,
    plus,
    trace,
)
from tests.engine.given import et

ANOMALIES = {"species": ("anomalies", "exertians"), "discovered": 1}


def show(*shown):
    return [do("show_card", card=card) for card in shown]


@by_card("taken corner", [(11, 1, {"moves": 1}), (11, 6, {"data": 1}), (11, 7, {"publicity": 1})])
def test_the_grant_gives_the_corner_of_a_card_that_stays_in_the_hand(card, taken, corner):
    table = holding(card, row=[1, 6, 7], missions=[138])
    assert table.play(card, do("take_card", card=taken)) == {"any_cards": 1, **corner}
    assert table.hand() == [taken]
    assert table.asked("cover_space", "card") == []


@cards(11)
def test_the_grant_shows_a_card_from_the_deck_to_all(card):
    table = holding(card, hand=[1], deck_top=[6])
    assert table.play(card, do("take_card", card=0)) == {"random_cards": 1, "data": 1}
    assert [shown.card for shown in table.told("card_shown")] == table.me.known_cards == [6]


@cards(73)
def test_clean_space_gains_the_corners_of_the_whole_row_in_any_order(card):
    table = holding(card, row=[1, 6, 7], missions=[138], deck_top=[2, 3, 4])
    gains = table.play(card, do("choose_card", card=7), do("choose_card", card=6))
    assert gains == {"moves": 1, "data": 1, "publicity": 1}
    assert sorted(table.public.discards) == [1, 6, 7, card]
    assert sorted(table.public.row) == [2, 3, 4]
    assert table.asked("cover_space", "card") == []


@cards(74)
def test_pre_launch_testing_gives_a_move_for_each_move_corner_shown(card):
    table = holding(card, hand=[1, 2, 6, et(14)], **ANOMALIES)
    assert table.play(card, *show(1, 2, et(14))) == LAUNCHED | {"moves": 3}
    assert table.asked("show_card", "card") == [{1, 2, et(14)}, {2, et(14)}, {et(14)}]
    assert table.hand() == [1, 2, 6, et(14)]


@cards(74)
def test_pre_launch_testing_gives_its_moves_without_the_launch(card):
    assert holding(card, hand=[1, 2], probes=[on(MARS)]).play(card, *show(2)) == {"moves": 1}


@cards(90)
def test_fuel_tanks_give_energy_for_each_energy_income_shown(card):
    table = holding(card, hand=[1, 2, 6, et(15)], **ANOMALIES)
    assert table.play(card, *show(1, 6, et(15))) == {"energy": 3}
    assert table.asked("show_card", "card") == [{1, 6, et(15)}, {6, et(15)}, {et(15)}]
    assert table.hand() == [1, 2, 6, et(15)]


# Energy, credit and card incomes: two, three and four of them.
TUCKED = [1, et(15), 2, 5, et(12), 3, 4, 7, et(11)]
INCOME_CARDS = [
    (91, {"energy": 2}, {"energy": 1}),
    (92, {"publicity": 2 + 4}, {"random_cards": 1}),
    (93, {"score": 3 * 3}, {"credits": 1}),
]


@by_card("gains income", INCOME_CARDS)
def test_an_income_card_pays_for_tucked_cards_and_may_then_join_them(card, gains, income):
    table = holding(card, tucked=TUCKED, theirs={"tucked": [6, 9, 13]}, **ANOMALIES)
    assert table.play(card, do("tuck", card=card)) == plus(gains, tucked=1, **income)
    assert card in table.me.tucked
    assert card not in table.public.discards


@by_card("gains", [row[:2] for row in INCOME_CARDS])
def test_an_income_card_that_is_not_tucked_is_discarded(card, gains):
    table = holding(card, tucked=TUCKED, **ANOMALIES)
    assert table.play(card, do("skip")) == gains
    assert table.public.discards == [card]


@by_card("colour count", [(75, PINK, 4), (75, YELLOW, 2), (75, BLUE, 1)])
def test_extremophiles_score_the_traces_of_the_colour_marked(card, colour, count):
    traces = [(PINK, LEFT), (PINK, LEFT, 1), (PINK, RIGHT), (YELLOW, RIGHT)]
    table = holding(card, traces=traces, theirs={"traces": [(BLUE, LEFT)]}, **ANOMALIES)
    assert table.play(card, trace(colour)) == {"traces": [colour], "score": OVERFLOW + count}


FOLLOW_UPS = [(98, PINK, BLUE), (99, YELLOW, PINK), (100, BLUE, YELLOW)]


@by_card("colour other", FOLLOW_UPS)
def test_a_follow_up_trace_goes_to_a_species_that_has_that_colour(card, colour, other):
    table = holding(card, traces=[(colour, RIGHT), (other, LEFT)])
    assert table.play(card) == {"traces": [colour], "score": OVERFLOW}
    assert table.asked("mark_trace", "side", "colour") == [{(pb.SIDE_RIGHT, colour)}]


@by_card("colour other", FOLLOW_UPS)
def test_a_follow_up_trace_needs_a_first_one(card, colour, other):
    table = holding(card, traces=[(other, LEFT)], theirs={"traces": [(colour, LEFT)]})
    assert table.play(card) == {}


@cards(108)
def test_seti_at_home_needs_eight_publicity_and_spends_none(card):
    assert holding(card, publicity=7).play(card) == {}
    assert holding(card, publicity=8).play(card) == {"traces": [PINK], "score": OVERFLOW}


@cards(108)
def test_a_corner_may_reach_eight_publicity_before_seti_at_home_looks(card):
    table = holding(card, hand=[7], publicity=7)
    assert table.play(card, do("use_corner", card=7))["traces"] == [PINK]


@cards(et(19))
def test_new_physics_marks_any_trace_for_either_species(card):
    table = holding(card)
    assert table.play(card, trace(BLUE, RIGHT)) == {"traces": [BLUE], "score": OVERFLOW}
    assert len(table.asked("mark_trace", "side", "colour")[0]) == 6
