"""Cards that mark signals, and those that pay for them."""

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import TELESCOPE_USE_PLANET_SIGNAL
from tests.engine.cards.playing import (
    ALL_SECTORS,
    BLUE_CARD,
    MARS,
    RED_CARD,
    ROW,
    SCANNED,
    SECOND_SLOT,
    SECTORS,
    TELESCOPE_TECHS,
    TILE,
    VENUS,
    WITH_OUMUAMUA,
    YELLOW_CARD,
    by_card,
    cards,
    cover,
    do,
    holding,
    move,
    plus,
    signal,
)
from tests.engine.given import ME, OPPONENT, at, et

PLANET_SIGNAL = do("use_telescope", use=TELESCOPE_USE_PLANET_SIGNAL)


def probe(space, seat=ME):
    return do("choose_probe", seat=seat, space=space)


@by_card("sector", [(32, 7), (33, 5), (34, 6), (35, 0), (36, 4)])
def test_an_exploration_program_marks_two_signals_at_its_planet(card, sector):
    table = holding(card, offsets=(3, 6, 0))
    assert table.play(card) == {"signals": [sector] * 2, "data": 2, "score": SECOND_SLOT}


@cards(83)
def test_the_wow_signal_marks_two_at_earth_and_is_no_scan(card):
    table = holding(card, offsets=(3, 6, 0), techs=TELESCOPE_TECHS, missions=[78])
    assert table.play(card) == {"publicity": 1, "signals": [3, 3], "data": 2, "score": SECOND_SLOT}
    assert all(sectors == {3} for sectors in table.asked("mark_signal", "sector"))
    assert table.asked("use_telescope", "use") == table.asked("cover_space", "card") == []


@by_card(
    "star count",
    [
        (37, pb.STAR_PROXIMA_CENTAURI, 2),
        (38, pb.STAR_BARNARDS_STAR, 2),
        (39, pb.STAR_61_VIRGINIS, 2),
        (40, pb.STAR_KEPLER_22, 2),
        (41, pb.STAR_SIRIUS_A, 2),
        (42, pb.STAR_PROCYON, 2),
        (43, pb.STAR_BETA_PICTORIS, 1),
        (44, pb.STAR_VEGA, 1),
    ],
)
def test_an_observation_marks_its_star_wherever_that_lies(card, star, count):
    table = holding(card, theirs={"signals": list(range(8)) * 2})
    for number, sector in enumerate(table.public.sectors):
        sector.star = (number + 2) % 8 + 1
    stars = [sector.star for sector in table.public.sectors]
    assert table.play(card) == {"signals": [stars.index(star)] * count, "data": count}


@by_card("colour", [(48, "red"), (49, "yellow"), (56, "blue")])
def test_a_breakthrough_gives_a_move_and_a_signal_of_its_colour(card, colour):
    table = holding(card)
    assert table.play(card, until="signal") == {"moves": 1}
    assert table.resolve() == {"moves": -1, "signals": [min(SECTORS[colour])], "data": 1}
    assert table.asked("mark_signal", "sector") == [SECTORS[colour]]


@cards(115)
def test_the_hydrogen_telescope_marks_any_sector(card):
    table = holding(card)
    assert table.play(card, signal(6)) == {"signals": [6], "data": 1}
    assert table.asked("mark_signal", "sector") == [ALL_SECTORS]


@cards(136)
def test_algonquin_marks_each_colour_for_no_data(card):
    table = holding(card, theirs={"signals": [5]})
    assert table.play(card) == {"signals": [5, 2, 1, 0], "score": SECOND_SLOT}
    colours = ("yellow", "red", "blue", "black")
    assert table.asked("mark_signal", "sector") == [SECTORS[colour] for colour in colours]
    assert not table.could_skip("signal")


@by_card(
    "sectors points",
    [(86, [2], 0), (45, [2, 5], 0), (46, [2, 5], 0), (47, [2, 5], 0), (50, [2, 5, 1], 6)],
)
def test_the_row_is_refilled_only_after_all_of_a_cards_signals(card, sectors, points):
    table = holding(card)
    assert {"score": 0} | table.play(card) == {
        "signals": sectors,
        "data": len(sectors),
        "score": points,
    }
    menus = table.asked("signal_card", "card")
    assert menus[:2] == [set(ROW), set(ROW[1:])][: len(sectors)]
    assert not table.could_skip("signal_card")
    assert len(table.public.row) == 3


ARRAYS = [(45, {"energy": 1}), (46, {"random_cards": 1}), (47, {"data": 1})]


@by_card("bonus", ARRAYS)
def test_an_array_pays_once_for_completing_sectors_whoever_wins_them(card, bonus):
    table = holding(card, theirs={"signals": [2, 5] * 4})
    assert table.play(card) == plus({"signals": [2, 5], "data": 2, "publicity": 2}, **bonus)
    assert table.public.sectors[2].wins == table.public.sectors[5].wins == [OPPONENT]


@by_card("bonus", ARRAYS)
def test_an_array_pays_for_completing_the_oumuamua_tile(card, bonus):
    table = holding(card, row=[12, 110, 130], theirs={"signals": [TILE] * 2}, **WITH_OUMUAMUA)
    gains = table.play(card, signal(TILE))
    assert gains == plus({"signals": [TILE, 2], "data": 2, "score": 2, "exofossils": 1}, **bonus)


@by_card("bonus", ARRAYS)
def test_an_array_does_not_pay_for_a_sector_completed_on_an_earlier_turn(card, bonus):
    table = holding(card, hand=[44], theirs={"signals": [0] * 3})
    table.play(44)
    table.next_turn()
    assert table.play(card) == {"signals": [2, 5], "data": 2}


@by_card("sectors points", [(50, [2, 2, 2], 2 + SECOND_SLOT), (50, [2, 4, 2], 4 + SECOND_SLOT)])
def test_the_square_kilometre_array_scores_different_sectors(card, sectors, points):
    table = holding(card, row=[4, 6, 8], signals=[7])
    assert table.play(card, *map(signal, sectors))["score"] == points


@cards(50)
def test_the_tile_and_its_star_are_one_sector_for_the_square_kilometre_array(card):
    table = holding(card, row=[10, 12, 18], **WITH_OUMUAMUA)
    assert table.play(card, signal(TILE), signal(6), signal(0))["score"] == 1 + 2 * 2


@by_card(
    "earth row_card other",
    [(52, 2, RED_CARD, 4), (53, 5, YELLOW_CARD, 7), (54, 1, BLUE_CARD, 3)],
)
def test_an_observatory_scores_each_signal_of_its_scan_in_its_colour(card, earth, row_card, other):
    table = holding(card, offsets=(earth, 0, 0))
    gains = table.play(card, signal(earth), do("signal_card", card=row_card), signal(other))
    assert gains == {"signals": [earth, other], "data": 2, "score": 4}


@cards(52)
def test_an_observatory_scores_signals_from_techs_and_those_without_data(card):
    table = holding(
        card, hand=[4], publicity=1, techs=TELESCOPE_TECHS[:2], theirs={"signals": [4] * 5}
    )
    gains = table.play(card, PLANET_SIGNAL, do("signal_card", card=4), signal(4))
    assert gains == {"signals": [4, 4, 0, 2], "data": 3, "score": 6}


@cards(52)
def test_an_observatory_does_not_score_a_missions_signal(card):
    table = holding(card, missions=[101])
    assert table.play(card, cover(101, 2), signal(4)) == plus(SCANNED, signals=[4], data=1, score=2)


@cards(52)
def test_a_signal_on_the_tile_has_the_colour_of_its_sector(card):
    table = holding(card, offsets=(0, 0, 4), **WITH_OUMUAMUA)
    assert table.play(card, signal(TILE))["score"] == 1 + 2


@by_card("extra", [(55, [signal(3)]), (et(14), [])])
def test_a_full_star_waits_for_the_signal_after_the_scan(card, extra):
    table = holding(card, signals=[3] * 5)
    gains = table.play(card, signal(0), do("signal_card", card=BLUE_CARD), signal(3), *extra)
    assert (gains["signals"], gains["data"]) == ([0, 3, 3], 2)
    assert table.public.sectors[3].wins == [ME]
    assert table.signals(3) == []


@cards(55)
def test_arecibos_extra_signal_goes_anywhere(card):
    table = holding(card)
    table.play(card)
    assert table.asked("mark_signal", "sector")[-1] == ALL_SECTORS


PROBE_SIGNALS = [
    (27, {"signals": [7], "data": 1}),
    (28, {"signals": [7, 7], "data": 2, "score": SECOND_SLOT}),
    (29, {"signals": [0, 6, 7], "data": 3}),
    (88, {"signals": [7, 7], "data": 2, "score": SECOND_SLOT}),
    (118, {"signals": [7, 7, 7], "score": SECOND_SLOT}),
    (120, {"signals": [7], "data": 1}),
    (134, {"signals": [7], "data": 1}),
]


@by_card("signals", PROBE_SIGNALS)
def test_a_space_telescope_marks_the_sector_of_one_of_its_owners_probes(card, signals):
    table = holding(card, probes=[at(4, 2), at(3, 7)], theirs={"probes": [at(4, 4)]})
    assert table.play(card, probe(at(3, 7))) == signals
    assert table.asked("choose_probe", "seat", "space") == [{(ME, at(4, 2)), (ME, at(3, 7))}]
    assert not table.could_skip("probe")


@by_card("signals", PROBE_SIGNALS)
def test_a_capsule_serves_a_space_telescope_as_a_probe(card, signals):
    mascamites = {"species": ("mascamites", "exertians"), "discovered": 1}
    table = holding(card, capsules=[(at(3, 7), pb.SAMPLE_DATA)], **mascamites)
    assert table.play(card) == signals


@cards(*(row[0] for row in PROBE_SIGNALS))
def test_orbiters_and_landers_are_no_probes_for_a_space_telescope(card):
    table = holding(card, orbiters=[MARS], landers=[VENUS])
    assert table.play(card) == {}
    assert table.hand() == []


@cards(27, 28, 29)
def test_a_space_telescope_may_move_first(card):
    table = holding(card, probes=[at(3, 2)])
    gains = table.play(card, move(at(3, 2), at(3, 3)))
    assert set(gains["signals"]) == ({2, 3, 4} if card == 29 else {3})
    assert "energy" not in gains


@cards(29)
def test_webbs_signals_come_in_any_order(card):
    table = holding(card, probes=[at(3, 2)])
    assert table.play(card, signal(3), signal(2))["signals"] == [3, 2, 1]


@cards(30)
def test_the_great_observatories_use_up_to_three_probes_of_anyone(card):
    table = holding(card, probes=[at(4, 2), at(4, 2)], theirs={"probes": [at(1, 7), at(4, 4)]})
    gains = table.play(card, probe(at(4, 2)), probe(at(1, 7), OPPONENT), probe(at(4, 2)))
    assert sorted(gains.pop("signals")) == [2, 2, 7]
    assert gains == {"data": 3, "score": SECOND_SLOT}
    assert len(table.asked("choose_probe", "space")) == 3


@cards(30)
def test_the_great_observatories_use_each_probe_once(card):
    table = holding(card, probes=[at(4, 2)], theirs={"probes": [at(1, 7)]})
    assert table.play(card, probe(at(4, 2))) == {"signals": [2], "data": 1}
    assert table.asked("choose_probe", "space")[1] == {at(1, 7)}


@cards(30)
def test_a_probe_cannot_move_on_to_be_a_new_one_for_the_great_observatories(card):
    table = holding(card, probes=[at(3, 2)], theirs={"probes": [at(1, 7)]})
    table.play_card(card=card)
    table.choose_probe(seat=ME)
    assert table.kinds() == {"choose_probe", "skip"}
    assert table.offered("choose_probe", seat=ME) == []


@cards(30)
def test_the_great_observatories_may_use_no_probe(card):
    assert holding(card, probes=[at(4, 2)]).play(card) == {}


@cards(114)
def test_planet_hunters_take_a_card_and_use_up_to_three_for_signals(card):
    table = holding(card, hand=[1, 2, 3])
    gains = table.play(card, *(do("signal_card", card=used) for used in (RED_CARD, 1, 2)))
    assert gains == {"any_cards": 1, "signals": [2, 5, 1], "data": 3}
    assert len(table.asked("signal_card", "card")) == 3
    assert table.hand() == [3]


@cards(114)
def test_planet_hunters_may_keep_every_card(card):
    assert holding(card).play(card) == {"any_cards": 1}


@cards(118, 136)
def test_signals_without_data_still_complete_a_sector(card):
    table = holding(card, probes=[at(4, 2)], signals=[2] * 4)
    assert "data" not in table.play(card)
    assert table.public.sectors[2].wins == [ME]


@by_card(
    "mine theirs returns",
    [(120, [], [], True), (120, [], [2] * 4, True), (120, [2], [], False), (120, [4], [], True)],
)
def test_the_lagrange_point_returns_if_its_signal_is_its_owners_only_one_there(
    card, mine, theirs, returns
):
    table = holding(card, probes=[at(4, 2)], signals=mine, theirs={"signals": theirs})
    table.play(card)
    assert table.hand() == ([card] if returns else [])
    assert (card in table.public.discards) != returns


@by_card("earlier returns", [(120, [], True), (120, [6], False), (120, [TILE], False)])
def test_the_lagrange_point_counts_the_tile_with_its_sector(card, earlier, returns):
    table = holding(card, probes=[at(4, 6)], signals=earlier, **WITH_OUMUAMUA)
    table.play(card, signal(TILE))
    assert (card in table.hand()) == returns


@cards(122)
def test_amateur_astronomers_turn_up_three_cards_one_at_a_time(card):
    table = holding(card, deck_top=[1, 2, 4])
    table.play(card, until="signal")
    assert table.public.discards == [1]
    assert table.resolve() == {"signals": [5, 1, 2], "data": 3}
    assert table.public.discards == [1, 2, 4, card]
    assert not table.could_skip("signal")
