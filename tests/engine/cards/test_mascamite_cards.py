"""Cards that collect, deliver and study samples."""

from seti.v1 import components_pb2 as pb
from tests.engine.cards.playing import (
    BLUE,
    EARTH,
    IO,
    JUPITER,
    LEFT,
    MARS,
    OVERFLOW,
    PINK,
    SATURN,
    VENUS,
    YELLOW,
    beside,
    by_card,
    cards,
    do,
    holding,
    land,
    on,
    plus,
    position_for,
    trace,
    visit,
)
from tests.engine.given import ME, et

AT_JUPITER = [pb.SAMPLE_CREDITS, pb.SAMPLE_ENERGY, pb.SAMPLE_PUBLICITY]
AT_SATURN = [pb.SAMPLE_DATA, pb.SAMPLE_CARDS, pb.SAMPLE_POINTS_AND_CARD]
COLLECTORS = (et(1), et(2), et(3), et(4), et(6), et(7))
STUDIES = [(et(8), YELLOW), (et(9), PINK), (et(10), BLUE)]


def with_samples(table, jupiter=AT_JUPITER, saturn=AT_SATURN):
    hidden, public = table.state.hidden, table.public.mascamites
    hidden.samples_at_jupiter[:], public.samples_at_jupiter = jupiter, len(jupiter)
    hidden.samples_at_saturn[:], public.samples_at_saturn = saturn, len(saturn)
    public.board[:] = [pb.SAMPLE_POINTS]
    return table


def sample(which):
    return do("choose_sample", sample=which)


@cards(*COLLECTORS)
def test_a_landing_collects_one_of_the_planets_samples(card):
    table = with_samples(holding(card, probes=[on(SATURN)]))
    gains = table.play(card, land(SATURN), sample(pb.SAMPLE_CARDS))
    assert gains == {"score": 8 + OVERFLOW, "data": 2, "traces": [YELLOW]}
    assert table.asked("choose_sample", "sample") == [set(AT_SATURN)]
    assert not table.could_skip("collect_sample")
    assert [capsule.space for capsule in table.me.capsules] == [on(SATURN)]
    assert table.state.secrets[ME].capsules == [pb.SAMPLE_CARDS]
    assert table.public.mascamites.samples_at_saturn == 2


@cards(*COLLECTORS)
def test_a_moon_landing_collects_from_the_moons_planet(card):
    table = with_samples(holding(card, probes=[on(JUPITER)], techs=[pb.TECH_PROBE_MOONS]))
    table.play(card, land(*IO), sample(pb.SAMPLE_ENERGY))
    assert [capsule.space for capsule in table.me.capsules] == [on(JUPITER)]


@cards(*COLLECTORS)
def test_without_a_landing_by_samples_the_mission_stays_open_with_no_capsule(card):
    for probes in ([], [on(VENUS)], [on(JUPITER)]):
        table = with_samples(holding(card, probes=probes, landers=[SATURN]), jupiter=[])
        table.play(card)
        assert table.me.capsules == []
        assert table.open_missions() == [card]


@cards(et(1))
def test_first_contact_may_move_before_it_lands(card):
    table = with_samples(holding(card, probes=[beside(JUPITER)]))
    assert "energy" not in table.play(card, visit(JUPITER), land(JUPITER))
    assert len(table.me.capsules) == 1


@cards(et(3))
def test_mass_sample_collection_may_orbit_instead(card):
    table = with_samples(holding(card, probes=[on(JUPITER)]))
    gains = table.play(card, do("orbit", planet=JUPITER), sample(pb.SAMPLE_CREDITS))
    assert gains == {"score": 3, "data": 2, "signals": [0]}
    assert table.state.secrets[ME].capsules == [pb.SAMPLE_CREDITS]


@cards(et(1), et(2), et(4), et(6), et(7))
def test_the_other_collectors_never_orbit(card):
    table = with_samples(holding(card, probes=[on(JUPITER)]))
    table.play(card)
    assert table.asked("orbit", "planet") == [{JUPITER}]  # As the main action, before the card.


@by_card(
    "destination elsewhere reward",
    [
        (et(1), EARTH, MARS, {"data": 2}),
        (et(2), EARTH, MARS, {"score": 3, "data": 3}),
        (et(3), EARTH, MARS, {"score": 3, "credits": 1}),
        (et(4), MARS, EARTH, {"score": 2, "any_cards": 1}),
        (et(6), EARTH, MARS, {"score": 6, "publicity": 2}),
        (et(7), EARTH, MARS, {"energy": 2}),
    ],
)
def test_a_capsule_at_the_destination_completes_the_mission(card, destination, elsewhere, reward):
    capsules = [(on(elsewhere), pb.SAMPLE_CREDITS), (on(destination), pb.SAMPLE_ENERGY)]
    table = with_samples(position_for(card, missions=[card], capsules=capsules), jupiter=[])
    assert table.offered("complete_mission") == table.offered("deliver", capsule=1) == []
    assert table.resolve(do("deliver", card=card, capsule=2)) == plus({"energy": 2}, **reward)
    assert table.me.completed_missions == [card]
    assert table.state.secrets[ME].capsules == [pb.SAMPLE_CREDITS]
    assert table.public.mascamites.board == [pb.SAMPLE_POINTS, pb.SAMPLE_ENERGY]


@cards(et(7))
def test_the_breeding_sample_pays_only_once_on_the_board(card):
    capsules = [(on(EARTH), pb.SAMPLE_CREDITS)]
    table = with_samples(position_for(card, missions=[card], capsules=capsules, computer_data=6))
    assert table.resolve(do("deliver")) == {"credits": 4}
    gains = table.resolve(do("analyze"), trace(BLUE, LEFT, pb.TRACE_PLACE_BOARD, space=4))
    assert gains == {"energy": -1, "traces": [BLUE], "credits": 2}


@by_card(
    "position",
    [(et(5), {"probes": [on(JUPITER)]}), (et(5), {"capsules": [(on(JUPITER), pb.SAMPLE_DATA)]})],
)
def test_the_ecosystem_study_needs_a_probe_or_a_capsule_at_the_planet(card, position):
    table = with_samples(holding(card, **position))
    assert table.play(card, sample(pb.SAMPLE_PUBLICITY)) == {"publicity": 3}
    assert table.state.hidden.samples_at_jupiter == AT_JUPITER
    assert not table.could_skip("sample_planet")


@cards(et(5))
def test_the_ecosystem_study_is_skipped_without_a_probe_by_samples(card):
    table = with_samples(holding(card, probes=[on(MARS)], orbiters=[JUPITER], landers=[SATURN]))
    assert table.play(card) == {}
    assert table.me.end_game_cards == [card]


@by_card("colour", STUDIES)
def test_a_completed_study_gains_a_samples_reward_with_no_probe_there(card, colour):
    table = with_samples(position_for(card, missions=[card], traces=[(colour, LEFT)] * 2))
    choices = do("choose_planet", planet=SATURN), sample(pb.SAMPLE_POINTS_AND_CARD)
    assert table.resolve(do("complete_mission"), *choices) == {"score": 3, "any_cards": 1}
    assert table.asked("choose_planet", "planet") == [{JUPITER, SATURN}]
    assert table.state.hidden.samples_at_saturn == AT_SATURN


@by_card("colour", STUDIES)
def test_a_study_goes_where_a_sample_is_left(card, colour):
    for saturn, gains in (([pb.SAMPLE_CARDS], {"random_cards": 2}), ([], {})):
        table = position_for(card, missions=[card], traces=[(colour, LEFT)] * 2)
        assert with_samples(table, [], saturn).resolve(do("complete_mission")) == gains
