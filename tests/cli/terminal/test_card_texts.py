"""At 80 by 24, a card's text is shown whole or not at all, and can always be had whole."""

import io
import re

import pytest
from rich.cells import cell_len

import seti_engine as engine
from seti.v1.catalog_pb2 import CARD_KIND_EXERTIAN
from seti_cli.drawing.cards import draw_cards
from seti_cli.drawing.fitting import fitted_decision, fitted_menu
from seti_cli.drawing.menu import draw_choices
from seti_cli.drawing.screen import Screen
from tests.cli.terminal.positions import scene_of, squeezed, text_of
from tests.engine.given import ME, given

pytestmark = pytest.mark.usefixtures("language")


class Low(Screen):
    height = 24


def test_every_card_is_drawn_whole_on_one_screen():
    scene = scene_of(given().state, ME)
    assert len(scene.catalog.cards) == 193
    for info in scene.catalog.cards:
        drawn = text_of(draw_cards(scene, [info.card]))
        assert f"{info.id} {info.name}" in drawn
        assert squeezed(info.text) in squeezed(drawn)
        assert len(drawn.splitlines()) <= 22
        assert max(map(cell_len, drawn.splitlines())) <= 80


def test_no_menu_has_a_part_of_any_cards_text():
    scene = scene_of(given().state, ME)
    for info in scene.catalog.cards:
        kind = "play_exertian" if info.kind == CARD_KIND_EXERTIAN else "play_card"
        choices = [(1, engine.Action(**{kind: {"card": info.card}}))]
        full, short = (
            squeezed(text_of(draw_choices(scene, choices, short=s))) for s in (False, True)
        )
        assert full.endswith(f":{squeezed(info.text)}")
        assert short in (full, full.removesuffix(f":{squeezed(info.text)}"))


@pytest.mark.parametrize("count", [1, 3, 8])
def test_the_longest_cards_are_whole_in_the_menu_or_one_command_away(count):
    cards = (c for c in scene_of(given().state, ME).catalog.cards if c.card <= 138)
    hand = sorted(cards, key=lambda info: cell_len(info.text))[-count:]
    state = given(hand=[info.card for info in hand], credits=9, energy=9).state
    scene, legal = scene_of(state, ME), engine.legal_actions(state)
    first = text_of(*fitted_decision(Low(io.StringIO()), scene, legal, news=["news"] * 8))
    after_enter = text_of(*fitted_menu(Low(io.StringIO()), scene, legal))
    assert len(after_enter.splitlines()) <= 22
    assert not re.search(r"\S…", first + after_enter)
    whole = [squeezed(info.text) in squeezed(after_enter) for info in hand]
    assert all(whole) == (count < 8)
    assert ("Enter" in first) == all(whole)
