"""No card of the catalog goes without its tests."""

import importlib

import pytest

import seti_engine as engine
from seti.v1 import catalog_pb2 as pb
from tests.engine.cards.printed import PRINTED

EFFECTS = "plain_effects signals flights hand_and_traces mascamite_cards alien_cards"


def cards_tested_in(themes):
    """The cards for which the tests in those files are run."""
    found = set()
    for theme in themes.split():
        module = importlib.import_module(f"tests.engine.cards.test_{theme}")
        tests = [test for name, test in vars(module).items() if name.startswith("test_")]
        for mark in (mark for test in tests for mark in test.pytestmark):
            names, rows = mark.args
            if names == "card":
                found.update(rows)
            elif names[0] == "card":
                found.update(row[0] for row in rows)
    return found


def cards_of(*kinds):
    return {info.card for info in engine.catalog().cards if info.kind in kinds}


def test_every_card_has_a_test_of_its_effect():
    playable = cards_of(*pb.CardKind.values()) - cards_of(pb.CARD_KIND_EXERTIAN)
    assert playable - cards_tested_in(EFFECTS) == set()
    assert playable == set(PRINTED)
    assert len(engine.catalog().cards) == 138 + 55


@pytest.mark.parametrize(
    ("kind", "theme"),
    [
        (pb.CARD_KIND_CONDITIONAL_MISSION, "conditional_missions"),
        (pb.CARD_KIND_TRIGGERED_MISSION, "triggered_missions"),
        (pb.CARD_KIND_END_GAME, "final_scoring"),
        (pb.CARD_KIND_EXERTIAN, "final_scoring"),
        (pb.CARD_KIND_DELIVERY_MISSION, "mascamite_cards"),
        (pb.CARD_KIND_MESSAGE, "alien_cards"),
    ],
)
def test_every_card_that_stays_in_play_has_a_test_of_what_it_does_later(kind, theme):
    assert cards_of(kind)
    assert cards_of(kind) - cards_tested_in(theme) == set()
