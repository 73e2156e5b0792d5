"""Each action of each card is taken once those above it are impossible, and does as printed."""

import pytest

from seti.v1 import components_pb2 as pb
from seti_engine.game.pieces import LANDER, ORBITER, TRACE_COLOURS
from tests.engine.given import LEFT, RIGHT
from tests.engine.solo.positions import (
    BLUE_CARD,
    PIECES,
    RED_CARD,
    RIVAL,
    YELLOW_CARD,
    against_rival,
    with_species,
)

# An action, with its gain after a plus. Signals are at Earth, from the Row, or on the Tile.
# test_solo_flights.py has the flights' planets.
ANALYZE, LAUNCH = "analyze + 3 point", "launch + 1 publicity + 1 progress"
RESEARCH, SCAN = "research 6 + 1 progress", "scan EER"
PRINTED = {
    1: (LEFT, "analyze", "launch + 1 publicity", "research 6", "fly orbit"),
    2: (RIGHT, "analyze", "research 6", "scan ERR"),
    3: (LEFT, "species left", "research 6", "scan ERR"),
    4: (RIGHT, "species right", "fly orbit", "research 0 + 1 progress"),
    5: (LEFT, ANALYZE, RESEARCH, SCAN),
    6: (LEFT, RESEARCH, LAUNCH, SCAN),
    7: (RIGHT, RESEARCH, "fly land", SCAN),
    8: (LEFT, ANALYZE, "fly land", SCAN),
    9: (RIGHT, ANALYZE, LAUNCH, "fly orbit"),
    10: (RIGHT, ANALYZE, LAUNCH, SCAN),
    11: (RIGHT, RESEARCH, ANALYZE, SCAN),
    12: (LEFT, RESEARCH, LAUNCH, "fly land"),
    13: (LEFT, "fly land", ANALYZE, SCAN),
    14: (RIGHT, LAUNCH, RESEARCH, SCAN),
    15: (RIGHT, "launch + 1 publicity", "fly land"),
    16: (LEFT, "anomaly + 3 point", "research 0 + 1 progress"),
    17: (LEFT, "fly land", "scan ERT"),
    18: (RIGHT, "message + 1 progress", "scan ERR"),
    19: (RIGHT, "exertian", "scan ERR"),
}
SPECIES = {15: "mascamites", 16: "anomalies", 17: "oumuamua", 18: "centaurians", 19: "exertians"}
EARTHS_SECTOR = 6


def position_for(card, wanted, above):
    """One in which the action that is wanted is possible, and those above it are not."""
    position = {"offsets": (EARTHS_SECTOR, 0, 0), "row": [RED_CARD, BLUE_CARD, YELLOW_CARD]}
    table = (
        with_species(SPECIES[card], **position) if card in SPECIES else against_rival(**position)
    )
    table.give_rival(
        probe=wanted == "fly" or "launch" in above,
        computer_data=6 if wanted == "analyze" else 0,
        publicity=6 if wanted == "research" else 0,
    )
    if wanted == "message":
        del table.rival.messages[:]
    if "anomaly" in above or "exertian" in above:
        for colour in TRACE_COLOURS:
            table.fill(LEFT, colour, 1, 2, seat=RIVAL)
    return table


def deed(table):
    """What the rival did, in the words of PRINTED."""
    if signals := table.told("scan_started") and table.signalled():
        letters = {EARTHS_SECTOR: "E", "tile": "T"}
        return "scan " + "".join(letters.get(each, "R") for each in signals)
    if table.told("craft_placed"):
        return {ORBITER: "fly orbit", LANDER: "fly land"}[table.public.craft[0].kind]
    if table.told("tech_taken"):
        return f"research {sum(paid.count for paid in table.told('paid'))}"
    plain = {
        "analyzed": "analyze", "launched": "launch", "trace_marked": "anomaly",
        "message_sent": "message", "exertian_played": "exertian",
    }  # fmt: skip
    return plain[table.happened(*plain)[0]]


@pytest.mark.parametrize(
    ("card", "place"),
    [
        (card, place)
        for card, (_, *actions) in PRINTED.items()
        for place, action in enumerate(actions, 1)
        if not action.startswith("species")
    ],
)
def test_an_action(card, place):
    arrow, *actions = PRINTED[card]
    *above, wanted = (action.split()[0] for action in actions[:place])
    table = position_for(card, wanted, above)
    table.rival_plays(card)
    gains = [
        f"{gain.count} {pb.Resource.Name(gain.resource).removeprefix('RESOURCE_').lower()}"
        for gain in table.told("gained")
        if gain.cause.kind == pb.CAUSE_KIND_RIVAL_CARD
    ]
    assert " + ".join([deed(table), *gains]) == actions[place - 1]
    assert (table.solo.last_card, table.solo.last_action, table.solo.arrow) == (card, place, arrow)
    assert len(PIECES.action_cards[card - 1].actions) == len(actions)


@pytest.mark.parametrize(("card", "species"), SPECIES.items())
@pytest.mark.parametrize("basic", [3, 4])
def test_each_species_brings_its_card(card, species, basic):
    other = "exertians" if species == "anomalies" else "anomalies"
    pair = (species, other) if basic == 3 else (other, species)
    table = against_rival(species=pair, discovered=2, rival={"publicity": 6, "probe": True})
    table.rival_plays(basic)
    assert table.solo.played == [card]
