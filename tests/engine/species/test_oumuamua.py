"""With the discs at (0, 0, 0), the tile is in sector 6, whose star is black."""

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import JUPITER, OUMUAMUA, PINK_TRACE, SATURN
from tests.engine.given import ME, OPPONENT, at, et
from tests.engine.species.positions import (
    about_to_discover,
    end_a_turn,
    marking_any_trace,
    with_species,
)

TILE = at(3, 6)


def oumuamua(signals=(), **position):
    table = with_species("oumuamua", **position)
    table.public.oumuamua_signals[:] = signals
    return table


def mark_tile(table):
    table.give(ME, hand=[115], credits=1)
    table.play_card(card=115)
    table.mark_signal(on_tile=True)
    return table


def test_oum_1_the_tile_goes_two_sectors_clockwise_from_jupiter():
    table = oumuamua(offsets=(0, 0, 3))
    assert [table.space_of(each) for each in (OUMUAMUA, JUPITER, SATURN)] == [
        at(3, 1),
        at(3, 3),
        at(3, 7),
    ]
    assert not table.public.oumuamua_signals


def test_oum_2_the_tile_turns_with_disc_3_and_carries_probes():
    table = oumuamua(next_disc=3, probes=[TILE])
    table.pass_round()
    assert (table.space_of(OUMUAMUA), table.me.probes, table.me.publicity) == (
        at(3, 7),
        [at(3, 7)],
        0,
    )


def test_oum_3_probes_under_the_arriving_tile_gain_publicity_but_make_no_visit():
    table = about_to_discover("oumuamua", [None] * 3, probes=[TILE, TILE, 5], missions=[128])
    end_a_turn(table)
    assert (table.me.publicity, table.to_act, table.prompt) == (2, OPPONENT, "main_action")


def test_oum_4_it_is_a_planet_without_moons():
    table = oumuamua(probes=[at(3, 7)], energy=4, missions=[128], techs=[pb.TECH_PROBE_MOONS])
    table.move(to_space=TILE)
    assert (table.me.publicity, table.prompt) == (1, "mission_space")
    table.skip()
    assert {landing.moon for landing in table.offered("land")} == {0}


@pytest.mark.parametrize("first", [True, False])
def test_oum_5_an_orbit_gives_no_tuck_and_the_first_an_alien_card(first):
    table = oumuamua(probes=[TILE], energy=1, credits=1, hand=[1])
    if not first:
        table.add_orbiter(OUMUAMUA, OPPONENT, bonus_space=1)
    table.orbit(planet=OUMUAMUA)
    table.mark_signal(sector=6, on_tile=False)
    assert table.prompt == ("take_alien_card" if first else "end_turn")
    assert (table.me.score, table.me.exofossils) == (10, 1)


@pytest.mark.parametrize(("space", "data"), [(1, 3), (2, 2), (3, 1)])
def test_oum_5_a_landing_gives_exofossils_and_no_trace(space, data):
    table = oumuamua(probes=[TILE], energy=3)
    table.land(bonus_space=space)
    assert (table.me.score, table.me.exofossils, table.me.data, table.prompt) == (
        9,
        2,
        data,
        "end_turn",
    )


def test_oum_6_each_signal_in_its_sector_goes_on_the_star_or_the_tile():
    table = oumuamua(offsets=(6, 0, 0), hand=[83], credits=2)
    table.play_card(card=83)
    table.mark_signal(sector=6, on_tile=True)
    table.mark_signal(sector=6, on_tile=False)
    assert (table.public.oumuamua_signals, table.signals(6)) == ([ME], [ME])


@pytest.mark.parametrize(("earlier", "gains"), [(0, (1, 1)), (1, (1, 0)), (2, (1, 2)), (3, (0, 0))])
def test_oum_7_the_tiles_slots_give_data_and_one_none_and_two_points(earlier, gains):
    table = mark_tile(oumuamua([OPPONENT] * earlier))
    assert (table.me.data, table.me.score) == gains


def test_oum_8_a_full_tile_gives_everyone_on_it_one_exofossil():
    table = mark_tile(oumuamua([OPPONENT] * 2, players=3))
    assert table.me.exofossils == 0
    table.complete_sector(on_tile=True)
    players = table.public.players
    assert [(player.exofossils, player.publicity) for player in players] == [(1, 0), (1, 0), (0, 0)]
    assert not table.public.oumuamua_signals
    assert not table.public.sectors[6].wins


def test_oum_9_a_signal_on_the_tile_is_one_in_the_sector_where_the_tile_now_is():
    table = oumuamua([ME], offsets=(0, 0, 7), next_disc=3, end_game_cards=[86], missions=[116])
    table.public.sectors[6].signals[:] = [ME]
    mark_tile(table)
    assert [each.space for each in table.offered("cover_space")] == [1]  # Sector 5 is yellow.
    assert table.signals(5) == []
    table.finish_game()
    assert table.me.points.end_game_cards == 1


def test_oum_10_on_oumuamua_means_the_tile_alone():
    table = oumuamua(missions=[et(27)])
    table.public.sectors[6].signals[:] = [ME]
    assert not table.offered("complete_mission")
    assert mark_tile(table).offered("complete_mission", card=et(27))


def test_oum_11_exofossils_pay_for_two_spaces_and_cannot_be_exchanged():
    table = oumuamua(exofossils=5)
    assert table.kinds() == {"pass_round"}
    marking_any_trace(table).mark_trace(colour=PINK_TRACE, space=1)
    assert engine.view(table.state, None).table.players[ME].exofossils == 1


def test_oum_12_the_supply_has_no_limit():
    table = oumuamua(exofossils=17, hand=[et(26)], credits=1)
    table.play_card(card=et(26))
    assert table.me.exofossils == 18


def test_oum_13_leftover_exofossils_score_nothing():
    table = oumuamua(exofossils=9)
    table.finish_game()
    assert table.me.score == 0
