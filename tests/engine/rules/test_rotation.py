"""The turning discs."""

from collections import Counter
from itertools import product

import pytest

import seti_engine as engine
from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import ASTEROIDS, COMET, EMPTY, MARS, NEPTUNE, OUMUAMUA, VENUS
from tests.engine.given import OPPONENT, Table, at, given

# Offsets, next disc, the probe before; new offsets, case, the probe after; the publicity that it
# gains without the asteroid tech, and with it.
EXAMPLES = [
    ((0, 0, 0), 1, at(1, 2), VENUS, (1, 0, 0), "carried", at(1, 3), VENUS, 0, 0),
    ((0, 0, 0), 1, at(1, 1), ASTEROIDS, (1, 0, 0), "pushed", at(1, 2), COMET, 1, 1),
    ((0, 0, 0), 1, at(1, 6), EMPTY, (1, 0, 0), "stays", at(1, 6), EMPTY, 0, 0),
    ((0, 0, 0), 1, at(2, 0), MARS, (1, 0, 0), "stays", at(2, 0), MARS, 0, 0),
    ((0, 0, 0), 2, at(2, 0), MARS, (1, 1, 0), "carried", at(2, 1), MARS, 0, 0),
    ((0, 0, 0), 2, at(1, 6), EMPTY, (1, 1, 0), "carried", at(1, 7), EMPTY, 0, 0),
    ((0, 0, 0), 3, at(3, 5), ASTEROIDS, (1, 1, 1), "pushed", at(3, 6), COMET, 1, 1),
    ((0, 0, 0), 3, at(3, 6), COMET, (1, 1, 1), "stays", at(3, 6), COMET, 0, 0),
    ((0, 0, 0), 3, at(4, 5), NEPTUNE, (1, 1, 1), "stays", at(4, 5), NEPTUNE, 0, 0),
    ((0, 1, 7), 3, at(3, 5), OUMUAMUA, (1, 2, 0), "carried", at(3, 6), OUMUAMUA, 0, 0),
    ((0, 1, 7), 3, at(3, 5), ASTEROIDS, (1, 2, 0), "stays", at(3, 5), ASTEROIDS, 0, 0),
    ((0, 1, 7), 1, at(1, 5), EMPTY, (1, 1, 7), "pushed", at(1, 6), ASTEROIDS, 0, 1),
    ((3, 6, 2), 2, at(2, 4), COMET, (4, 7, 2), "pushed", at(2, 5), COMET, 1, 1),
    ((3, 6, 2), 2, at(2, 7), COMET, (4, 7, 2), "pushed", at(2, 0), EMPTY, 0, 0),
    ((3, 6, 2), 3, at(3, 4), ASTEROIDS, (4, 7, 3), "pushed", at(3, 5), ASTEROIDS, 0, 1),
    ((3, 6, 2), 3, at(1, 1), COMET, (4, 7, 3), "pushed", at(1, 2), COMET, 1, 1),
    ((1, 0, 4), 1, at(2, 6), ASTEROIDS, (2, 0, 4), "stays", at(2, 6), ASTEROIDS, 0, 0),
    ((2, 0, 4), 2, at(2, 6), ASTEROIDS, (3, 1, 4), "pushed", at(2, 7), COMET, 1, 1),
    ((3, 1, 4), 3, at(2, 7), COMET, (4, 2, 5), "carried", at(2, 0), COMET, 0, 0),
]  # fmt: skip


@pytest.mark.parametrize("techs", [[], [pb.TECH_PROBE_ASTEROIDS]])
@pytest.mark.parametrize("example", EXAMPLES)
def test_move_5_rotation_carries_and_pushes_probes_on_anyones_turn(example, techs):
    offsets, disc, start, cell, new_offsets, case, end, new_cell, *publicity = example
    table = given(
        offsets=offsets,
        next_disc=disc,
        species=("oumuamua", "anomalies"),
        discovered=int(cell == OUMUAMUA),
    )
    table.give(OPPONENT, probes=[start], techs=techs)
    assert engine.view(table.state, None).spaces[start] == cell
    table.pass_round()
    assert table.public.solar_system.offsets == list(new_offsets)
    assert table.public.solar_system.next_disc == {1: 2, 2: 3, 3: 1}[disc]
    assert (table.opponent.probes, engine.view(table.state, None).spaces[end]) == ([end], new_cell)
    assert [move.pushed for move in table.told("moved")] == [True] * (case == "pushed")
    assert table.opponent.publicity == publicity[len(techs)]


def test_the_totals_over_every_position_of_the_discs():
    start, total = given(probes=range(32)).state, Counter()
    for *offsets, disc in product(range(8), range(8), range(8), (1, 2, 3)):
        table = Table(engine.GameState.FromString(start.SerializeToString()))
        table.public.solar_system.offsets[:] = offsets
        table.public.solar_system.next_disc = disc
        # Each probe is followed as a capsule, since those can be told apart.
        del table.me.probes[:]
        for space in range(32):
            table.me.capsules.add(id=space + 1, space=space)
        table.pass_round()
        stayed = sum(capsule.space == capsule.id - 1 for capsule in table.me.capsules)
        pushed = [move.body for move in table.told("moved")]
        total.update(pushed, stays=stayed, pushed=len(pushed), carried=32 - stayed - len(pushed))
    assert total == {
        "carried": 16752,
        "stays": 27792,
        "pushed": 4608,
        EMPTY: 1988,
        ASTEROIDS: 1798,
        COMET: 822,
    }


@pytest.mark.parametrize(("offsets", "tile", "rings"), [
    ((0, 0, 0), 0, ["E A V . Me A . .", "Ma . A C A . . A", "J . . . S A C .", "U C . C . N . ."]),
    ((0, 1, 7), 1, ["E . V . Me . A .", ". Ma C A C A . C", ". A . S A O . J", "U C . C . N . ."]),
    ((3, 6, 2), 0, [". C . E . V . Me", ". A A . C C Ma C", ". . J . A A S A", "U C . C . N . ."]),
])  # fmt: skip
def test_a_view_shows_what_is_on_each_space(offsets, tile, rings):
    table = given(offsets=offsets, species=("oumuamua", "anomalies"), discovered=tile)
    letters = ["?", "E", "Me", "V", "Ma", "J", "S", "U", "N", "O", "C", "A", "."]
    shown = [letters[body] for body in engine.view(table.state, None).spaces]
    assert shown == " ".join(rings).split()
