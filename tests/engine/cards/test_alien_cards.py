"""Cards of the Anomalies, 'Oumuamua and the Centaurians that do what no other card does."""

from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    ALL_SECTORS,
    ASTEROIDS,
    BLUE,
    COMET,
    LAUNCHED,
    LEFT,
    MARS,
    OUMUAMUA,
    OVERFLOW,
    PINK,
    RESEARCHED,
    ROW,
    SECOND_SLOT,
    SECTORS,
    TILE,
    VENUS,
    YELLOW,
    beside,
    by_card,
    cards,
    cover,
    do,
    holding,
    land,
    on,
    plus,
    signal,
    visit,
)
from tests.engine.given import ME, at, et

# The anomalies lie in sectors 0, 3 and 5.


def with_earth_in(sector, table):
    table.public.solar_system.offsets[0] = sector
    return table


@by_card("earth gains", [(et(11), 0, {"moves": 1}), (et(11), 1, {}), (et(11), 5, {"moves": 1})])
def test_signs_of_life_add_a_move_when_earth_is_by_an_anomaly(card, earth, gains):
    assert with_earth_in(earth, holding(card)).play(card) == LAUNCHED | gains


@cards(et(11))
def test_signs_of_life_give_no_move_without_the_launch(card):
    assert holding(card, probes=[at(4, 2)]).play(card) == {}


@cards(et(12))
def test_the_close_up_view_moves_for_no_publicity_this_turn(card):
    probes = [beside(body) for body in (VENUS, COMET, ASTEROIDS, MARS)]
    table = holding(card, probes=probes, techs=[pb.TECH_PROBE_ASTEROIDS], missions=[2], publicity=3)
    assert table.play(card) == {"moves": 5}
    assert table.resolve(visit(COMET), visit(ASTEROIDS)) == {"moves": -2}
    assert table.resolve(visit(VENUS), cover(2, 2)) == {"moves": -1, "publicity": 1}
    table.next_turn()
    assert table.resolve(visit(MARS)) == {"energy": -1, "publicity": 1}


@by_card("earth sector", [(et(14), 0, 3), (et(14), 3, 5), (et(14), 4, 5), (et(14), 6, 0)])
def test_listening_carefully_marks_the_next_anomalys_sector(card, earth, sector):
    assert with_earth_in(earth, holding(card)).play(card)["signals"] == [earth, 2, sector]


@by_card(
    "second income",
    [(et(15), 1, {"energy": 1}), (et(15), 2, {"credits": 1}), (et(15), 3, {"random_cards": 1})],
)
def test_everyday_life_draws_three_for_a_corner_an_income_and_a_card(card, second, income):
    kept = 2 if second == 1 else 1
    table = holding(card, hand=[7], deck_top=[6, second, kept, 9])
    table.play(card, until="corner")
    assert table.kinds() == {"choose_card"}
    table.choose_card(card=6)
    assert table.kinds() == {"choose_card"}
    assert {each.card for each in table.offered("choose_card")} == {second, kept}
    assert table.resolve(do("choose_card", card=second)) == income
    assert (table.me.data, table.me.tucked, table.public.discards) == (1, [], [6, second])
    assert table.hand() == [kept, 7] + ([9] if second == 3 else [])


@cards(et(15))
def test_everyday_lifes_first_discard_counts_for_cornell_and_allows_no_free_action(card):
    table = holding(card, missions=[138], deck_top=[6, 1, 7])
    table.play(card, do("choose_card", card=6), until="mission_space")
    assert table.kinds() == {"cover_space", "skip"}
    assert table.resolve(cover(138, 2), do("choose_card", card=1)) == {"data": 1, "energy": 1}
    assert len(table.asked("cover_space", "space")) == 1


@cards(et(16))
def test_flooding_the_media_takes_the_whole_row(card):
    table = holding(card, deck_top=[1, 2, 3])
    assert table.play(card) == {"any_cards": 3}
    assert table.hand() == sorted(ROW)
    assert sorted(table.public.row) == [1, 2, 3]


@by_card(
    "resource count gains",
    [
        (et(17), pb.RESOURCE_POINT, 4, {"score": 4}),
        (et(17), pb.RESOURCE_CREDIT, 1, {"credits": 1}),
        (et(17), pb.RESOURCE_PUBLICITY, 2, {"publicity": 2}),
        (et(17), pb.RESOURCE_ANY_CARD, 1, {"any_cards": 1}),
        (et(17), pb.RESOURCE_DATA, 1, {"data": 1}),
        (et(17), pb.RESOURCE_ENERGY, 1, {"energy": 1}),
    ],
)
def test_being_observed_gains_the_next_anomalys_reward_whoever_leads(card, resource, count, gains):
    table = holding(card, theirs={"traces": [(c, LEFT, 5) for c in (PINK, YELLOW, BLUE)]})
    token = next(anomaly for anomaly in table.public.anomalies if anomaly.sector == 3)
    token.reward.resource, token.reward.count = resource, count
    before = table.opponent.SerializeToString()
    assert table.play(card) == gains
    assert table.opponent.SerializeToString() == before
    assert table.told("anomaly_triggered") == []


@by_card("sector points", [(et(20), 3, 5), (et(20), 7, 4)])
def test_amazing_uncertainty_scores_the_signals_by_anomalies(card, sector, points):
    table = holding(card, signals=[0, 0, 5, 5, 1], wins=[3], theirs={"signals": [0]})
    assert table.play(card, signal(sector)) == {"signals": [sector], "data": 1, "score": points}
    assert table.asked("mark_signal", "sector") == [ALL_SECTORS]


@cards(et(20))
def test_amazing_uncertainty_counts_before_a_sector_is_completed(card):
    table = holding(card, theirs={"signals": [0] * 3})
    assert table.play(card, signal(0))["score"] == 1


@cards(et(20))
def test_amazing_uncertainty_counts_the_tile_with_its_sector(card):
    setting = {"species": ("anomalies", "oumuamua"), "discovered": 2, "offsets": (0, 0, 5)}
    assert holding(card, **setting).play(card, signal(TILE))["score"] == 1 + 1


@by_card(
    "targets gains",
    [
        (et(21), [TILE, TILE], {"score": 1 + 4}),
        (et(21), [6, TILE], {"score": 1 + 2}),
        (et(21), [6, 0], {}),
        (et(22), [TILE, TILE], {"score": 1, "exofossils": 1}),
        (et(22), [6, 0], {}),
    ],
)
def test_a_scan_pays_for_its_signals_on_the_tile(card, targets, gains):
    table = holding(card, offsets=(6, 0, 0), row=[10, 12, 18])
    assert table.play(card, *map(signal, targets)) == {"signals": targets, "data": 2, **gains}


@by_card("target gains", [(et(23), TILE, {"score": 1}), (et(23), 6, {})])
def test_the_exofossil_discovery_marks_the_tile_or_its_star(card, target, gains):
    table = holding(card)
    assert table.play(card, signal(target)) == {"signals": [target], "data": 1, **gains}
    assert table.asked("mark_signal", "sector") == [{6}]


@cards(et(24))
def test_terrain_mapping_may_buy_one_fourth_signal(card):
    assert holding(card, exofossils=2).play(card) == {"signals": [5, 2, 1], "data": 3}
    table = holding(card, exofossils=2)
    assert table.play(card, do("accept")) == {"signals": [5, 2, 1, 0], "data": 4, "exofossils": -1}
    colours = [SECTORS[colour] for colour in ("yellow", "red", "blue")]
    assert table.asked("mark_signal", "sector") == [*colours, ALL_SECTORS]
    assert len(table.asked("accept")) == 1


@cards(et(24))
def test_the_tiles_exofossil_comes_too_late_for_terrain_mapping(card):
    table = holding(card, offsets=(0, 0, 7), signals=[TILE] * 2)
    assert table.play(card, signal(TILE))["exofossils"] == 1
    assert table.asked("accept") == []


@cards(et(25))
def test_probe_customisation_buys_moves_any_number_of_times_before_it_lands(card):
    table = holding(card, exofossils=3, probes=[beside(VENUS)])
    gains = table.play(card, do("accept"), do("accept"), do("skip"), visit(VENUS), land(VENUS))
    assert (gains["exofossils"], table.me.energy) == (-2, 10)
    assert sum(e.count for e in table.told("gained") if e.resource == pb.RESOURCE_MOVE) == 4
    assert "moves" not in gains
    assert holding(card).play(card) == {}


@cards(et(28))
def test_exofossil_samples_may_buy_one_data(card):
    table = holding(card, exofossils=2)
    assert table.play(card, do("accept")) == plus(RESEARCHED, exofossils=-1, data=1)
    assert len(table.asked("accept")) == 1
    assert holding(card, exofossils=2).play(card) == RESEARCHED


@cards(et(30))
def test_the_excavation_rover_pays_for_landing_on_oumuamua(card):
    table = holding(card, probes=[on(OUMUAMUA)])
    gains = table.play(card, land(OUMUAMUA, bonus_space=1))
    assert gains == {"score": 9 + 3, "exofossils": 2, "data": 3}


@cards(et(40))
def test_the_torrent_chain_marks_two_signals_in_one_sector(card):
    table = holding(card)
    gains = table.play(card, do("choose_sector", sector=7))
    assert gains == {"signals": [7, 7], "data": 2, "score": SECOND_SLOT}
    assert table.asked("choose_sector", "sector") == [ALL_SECTORS]


@cards(et(40))
def test_the_torrent_chain_may_split_between_the_star_and_the_tile(card):
    table = holding(card, species=("centaurians", "oumuamua"), discovered=2)
    gains = table.play(card, do("choose_sector", sector=6), signal(TILE), signal(6))
    assert gains["signals"] == [TILE, 6]


@by_card(
    "arrival",
    [
        *((et(number), {"tucked": 1, "publicity": 1}) for number in (31, 33, 39)),
        *((et(number), {"tucked": 1, "data": 1}) for number in (32, 38, 40)),
        (et(34), {"traces": [PINK], "score": OVERFLOW}),
        (et(35), {"traces": [YELLOW], "score": OVERFLOW}),
        (et(36), {"traces": [BLUE], "score": OVERFLOW}),
        (et(37), {"credits": 1, "traces": [PINK], "score": OVERFLOW}),
    ],
)
def test_a_message_arrives_fifteen_points_after_it_was_sent(card, arrival):
    table = holding(card, score=2)
    del table.me.messages[:]  # The message tile is not the subject here.
    table.play(card)
    table.public.turn.move_points = 0
    table.give(ME, score=16)
    assert table.next_turn() == {}

    table.resolve(do("scan"))
    table.give(ME, score=17, data=0)
    tucking = [do("tuck", card=card)] if "tucked" in arrival else []
    assert table.next_turn(*tucking) == arrival
    assert table.me.messages == []
    assert card in (table.me.tucked if "tucked" in arrival else table.public.aliens[LEFT].discards)
    colours = set().union(*table.asked("mark_trace", "colour"))
    assert len(colours) == (3 if card == et(37) else len(arrival.get("traces", [])))
