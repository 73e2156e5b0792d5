"""Each flight of the rival, from each of the 512 positions of the discs."""

from collections import Counter
from itertools import product

import pytest

import seti_engine as engine
from loadtest.soak.invariants import copy_of
from seti.v1 import components_pb2 as pb
from tests.engine.solo.positions import RIVAL, against_rival, with_species

# How often each planet is the target, and the publicity of all the routes.
FLIGHTS = {
    1: ({"saturn": 126, "mars": 206, "jupiter": 58, "venus": 122}, 647),
    4: ({"jupiter": 156, "mars": 182, "saturn": 52, "venus": 122}, 668),
    7: ({"neptune": 123, "saturn": 207, "mercury": 119, "venus": 63}, 932),
    8: ({"uranus": 152, "jupiter": 201, "mercury": 92, "venus": 67}, 860),
    9: ({"neptune": 123, "uranus": 152, "mercury": 142, "venus": 95}, 904),
    12: ({"mercury": 344, "saturn": 88, "jupiter": 73, "venus": 7}, 990),
    13: ({"neptune": 123, "uranus": 152, "mars": 185, "venus": 52}, 883),
    15: ({"saturn": 258, "jupiter": 254}, 1002),
    17: ({"oumuamua": 286, "unspecified": 226}, 476),
}


@pytest.mark.parametrize("card", FLIGHTS)
def test_solo_26_solo_27_the_targets_and_the_publicity_over_all_offsets(card):
    species = {15: "mascamites", 17: "oumuamua"}.get(card)
    table = with_species(species, credits=4) if species else against_rival(credits=4)
    table.set_deck([card])
    table.launch()
    targets, publicity = Counter(), 0
    for offsets in product(range(8), repeat=3):
        state = copy_of(table.state)
        state.table.solar_system.offsets[:] = offsets
        state.table.players[RIVAL].probes.append(offsets[0])
        events = engine.apply(state, engine.Action(end_turn={}))
        planet = state.table.craft[0].planet if state.table.craft else pb.BODY_UNSPECIFIED
        targets[pb.Body.Name(planet).removeprefix("BODY_").lower()] += 1
        publicity += sum(
            e.gained.count for e in events if e.gained.cause.kind == pb.CAUSE_KIND_VISIT
        )
    assert (targets, publicity) == FLIGHTS[card]
