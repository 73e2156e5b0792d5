"""What a person in a low terminal has in sight when asked to choose."""

import io
import re

import pytest
from rich.cells import cell_len

import seti_engine as engine
from seti.v1.state_pb2 import PROMPT_KIND_MAIN_ACTION
from seti_cli.drawing.fitting import fitted_decision, fitted_menu
from seti_cli.drawing.screen import Screen
from seti_cli.drawing.solar_map import draw_grid
from tests.cli.terminal.positions import rich_game, scene_of, text_of


def menu_for(state, lines, fit=fitted_menu, **above):
    class Low(Screen):
        height = lines

    scene, legal = scene_of(state, engine.to_act(state)), engine.legal_actions(state)
    return text_of(*fit(Low(io.StringIO()), scene, legal, **above))


def first_turn():
    state = engine.new_game(players=2, seed=2)
    while not state.table.turn.number:
        engine.apply(state, engine.legal_actions(state)[0])
    return state


def test_the_longest_menu_of_each_kind_fits_80_by_24():
    longest = {}
    for state in rich_game(2, "oumuamua,exertians"):
        count = 0 if engine.is_over(state) else len(engine.legal_actions(state))
        if count > longest.get(state.table.prompt.kind, (0,))[0]:
            longest[state.table.prompt.kind] = count, state.SerializeToString()
    assert len(longest) > 10
    for _, encoded in longest.values():
        menu = menu_for(engine.GameState.FromString(encoded), 24)
        assert len(menu.splitlines()) <= 22
        assert max(map(cell_len, menu.splitlines())) <= 80
        assert re.search(r"^  1 [a-z]", menu, re.MULTILINE)


@pytest.mark.parametrize(
    ("lines", "has", "lacks"),
    [
        (60, "Exchange 2 for 1", "Enter shows"),
        (32, "a row card", "Exchange 2 for 1"),
        (24, "Enter shows", "a row card"),
    ],
)
def test_a_menu_gives_up_detail_to_keep_the_news_in_sight(lines, has, lacks):
    menu = menu_for(first_turn(), lines, news=["news"] * 8)
    assert len(menu.splitlines()) + 8 + 2 <= lines
    assert has in " ".join(menu.split())
    assert lacks not in " ".join(menu.split())


def test_a_low_terminal_names_the_missing_actions_and_gives_the_reasons_if_they_fit():
    assert "Not now: launch needs " in menu_for(first_turn(), 28)
    shown = menu_for(first_turn(), 24, fitted_decision, news=["news"] * 8)
    assert re.search("Not now: launch, orbit, .* Type one to see why", shown)


@pytest.mark.slow
def test_every_main_action_has_the_map_and_the_menu_in_sight_in_80_by_24():
    turns = set()
    for state in rich_game(2, "oumuamua,exertians"):
        table = state.table
        if table.prompt.kind == PROMPT_KIND_MAIN_ACTION and table.turn.number not in turns:
            turns.add(table.turn.number)
            lines = menu_for(state, 24, fitted_decision, news=["news"] * 8).splitlines()[-22:]
            assert max(map(cell_len, lines)) <= 80
            assert re.search(r"^ring .*Earth.*Choose a main.*pass", "\n".join(lines), re.M | re.S)
    assert len(turns) > 20


@pytest.mark.parametrize(("lines", "has", "lacks"), [(24, "ring  ", "Sun"), (60, "Sun", "ring  ")])
def test_a_changed_map_is_a_picture_where_that_fits_and_otherwise_a_grid(lines, has, lacks):
    shown = menu_for(first_turn(), lines, fitted_decision, map_changed=True)
    assert has in shown
    assert lacks not in shown


def test_the_grid_has_each_space_under_its_sector_and_beside_its_ring():
    head, *rings = text_of(draw_grid(scene_of(first_turn(), 0))).splitlines()
    assert re.findall(r"\d", head) == list("01234567")
    cells = [ring.split()[1:] for ring in rings]
    assert [len(row) for row in cells] == [8] * 4
    assert (cells[0][1], cells[0][2], cells[2][0]) == ("(Earth)AB", "1.2", "Saturn")
