import io
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

import seti_engine as engine
from seti.v1.components_pb2 import Body
from seti.v1.record_pb2 import SEAT_ENDING_RESIGNED
from seti_cli.drawing.menu import draw_menu
from seti_cli.drawing.players import draw_players
from seti_cli.drawing.result import draw_result
from seti_cli.drawing.screen import Screen
from seti_cli.drawing.solar_map import draw_map
from seti_cli.drawing.table import draw_table
from seti_records.building import seat_results
from seti_text.language import _, using
from seti_text.names import card_name, shortest_body_name
from tests.cli.terminal.positions import rich_game, scene_of, text_of

ALL_SPECIES = ["mascamites,anomalies", "oumuamua,exertians", "centaurians,mascamites"]


def start(offsets=(0, 0, 0), next_disc=1, players=4):
    state = engine.new_game(players=players, seed=1)
    state.table.solar_system.offsets[:] = offsets
    state.table.solar_system.next_disc = next_disc
    for player in state.table.players:
        del player.probes[:]
    return state


def place_of(word, picture):
    lines = picture.splitlines()[1:]
    return next((line.index(word), row) for row, line in enumerate(lines) if word in line)


@pytest.mark.parametrize("species", ALL_SPECIES)
def test_crowded_tables_fit_80_columns_and_every_action_is_in_the_menu(species):
    kinds = set()
    for state in rich_game(7, species):
        if engine.is_over(state):
            break
        if (kind := (state.table.prompt.kind, state.table.round // 5)) in kinds:
            continue
        kinds.add(kind)
        scene, legal = scene_of(state, engine.to_act(state)), engine.legal_actions(state)
        menu = text_of(draw_menu(scene, legal))
        for number in range(1, len(legal) + 1):
            assert re.search(rf"(^| ){number} [a-z]", menu, re.MULTILINE)
        assert max(map(cell_len, menu.splitlines())) <= 80
    for seat in (0, None):
        scene = scene_of(state, seat, results=seat_results(state))
        text = text_of(draw_table(scene), draw_table(scene, full=False), draw_result(scene))
        assert max(map(cell_len, text.splitlines())) <= 80
        discovered = {alien.species for alien in state.table.aliens} - {0}
        assert discovered
        assert all(i.name in text for i in scene.catalog.species if i.species in discovered)


def test_a_seat_sees_its_own_hand_and_nobody_else_does():
    state = start()
    names = [card_name(card) for card in state.secrets[1].hand]
    assert all(name in text_of(draw_table(scene_of(state, 1))) for name in names)
    for seat in (0, None):
        assert not any(name in text_of(draw_table(scene_of(state, seat))) for name in names)


def test_sectors_run_counter_clockwise_and_rings_outwards():
    picture = text_of(draw_map(scene_of(start(), 0)))
    sun = place_of("Sun", picture)
    outwards = [place_of(name, picture) for name in ("Earth", "Mars", "Jupiter", "Uranus")]
    assert [x for x, _ in [sun, *outwards]] == sorted(x for x, _ in [sun, *outwards])
    assert all(y < sun[1] for _, y in outwards)
    venus, mercury = place_of("Venus", picture), place_of("Mercury", picture)
    assert venus[0] < sun[0]
    assert venus[1] < sun[1] < mercury[1]


@pytest.mark.parametrize("offset", range(8))
def test_no_label_or_probe_is_lost_on_a_crowded_map(offset, language):
    state = start((offset, offset * 3 % 8, offset * 5 % 8), next_disc=3)
    state.table.solar_system.oumuamua = True
    for space in range(offset, 32, 8):
        for player in state.table.players:
            player.probes[:] = [space, space]
        scene = scene_of(state, 0)
        picture = text_of(draw_map(scene))
        assert "AABBCCDD" in picture
        assert picture.count(":::") == list(scene.view.spaces).count(Body.BODY_ASTEROIDS) + 1
        assert all(shortest_body_name(body) in picture for body in range(1, Body.BODY_COMET))
        assert all(f"{n} {scene.star(n).name}" in picture for n in range(8))
        assert max(map(cell_len, picture.splitlines())) <= 80


@pytest.mark.parametrize("species", ALL_SPECIES)
def test_a_table_in_thai_fits_and_has_no_english_but_printed_names_and_commands(species):
    *_earlier, state = rich_game(7, species, players=2)
    with using("th"):
        scene = scene_of(state, 0, ["สมชาย", "ใจดี"], results=seat_results(state))
        text = text_of(draw_table(scene), draw_table(scene, full=False), draw_result(scene))
    assert max(map(cell_len, text.splitlines())) <= 80
    assert all(cell_len(line) == 80 for line in text.splitlines() if line.startswith("──"))
    printed = " ".join(each.name for each in [*scene.catalog.cards, *scene.catalog.species])
    words = set(re.findall(r"\b[a-z]{2,}", re.sub("`.*?`", "", text)))
    assert words <= set(re.findall(r"\w+", printed))


def test_the_spaces_that_turn_next_are_in_brackets():
    assert set(scene_of(start(), 0).facts.turning_spaces) == {0, 2, 3, 4, 7}
    picture = text_of(draw_map(scene_of(start(next_disc=2), 0)))
    assert "(Earth)" in picture
    assert "(Mars)" in picture
    assert "(Jupiter)" not in picture


def test_columns_line_up_with_thai_and_chinese_names(language):
    scene = scene_of(start(), 0, names=["Ada", "สมชาย ใจดี", "น้ำผึ้ง", "李小龍"])
    rows = text_of(draw_players(scene, full=False)).splitlines()[2:]
    rows = [row.removesuffix(f"  {_('to act')}") for row in rows]
    assert len(set(map(cell_len, rows))) == 1
    assert len(set(map(len, rows))) > 1


def test_names_stay_text():
    scene = scene_of(start(players=2), 0, names=["[red]a:smile:", "b\x1b[2J\n"])
    scene = replace(scene, results=seat_results(start(players=2)))
    text = text_of(draw_table(scene), draw_result(scene))
    assert "[red]a:smile:" in text
    assert "\x1b" not in text


def test_clocks_are_shown():
    scene = scene_of(start(players=2), 0, clocks=[65, 7200], notes={})
    assert re.search(r"1:05 to act\n.*2:00:00\n", text_of(draw_players(scene, full=False)))


def test_the_result_adds_up_and_a_seat_that_is_out_does_not_win():
    *_earlier, state = rich_game(3, "oumuamua,exertians", players=2)
    scores = engine.scores(state)
    best = scores.index(max(scores))
    results = seat_results(state, {best: SEAT_ENDING_RESIGNED})
    scene = scene_of(state, 0, ["Ada", "Bob"], notes={best: "resigned"}, results=results)
    text = text_of(draw_result(scene))
    rows = re.findall(r"^([A-Z][\w -]+?) +(-?\d+|·) +(-?\d+|·)$", text, re.MULTILINE)
    *sources, total = [[int(cell.replace("·", "0")) for cell in row[1:]] for row in rows]
    assert [sum(column) for column in zip(*sources, strict=True)] == total == list(scores)
    assert f"{['Bob', 'Ada'][best]} wins" in text


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("no_colour", "styled"), [("", True), ("1", False)])
def test_no_color_is_honoured(monkeypatch, no_colour, styled):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", no_colour)
    terminal = Terminal()
    Screen(terminal).show(draw_table(scene_of(start(), 0)))
    assert ("\x1b[" in terminal.getvalue()) == styled


def test_a_terminal_without_unicode_gets_ascii():
    file = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    state = start(players=2)
    scene = scene_of(state, 0, ["Ada", "Bob"])
    Screen(file).show(draw_table(scene), draw_menu(scene, engine.legal_actions(state)))
    assert b"Sun" in file.buffer.getvalue()
