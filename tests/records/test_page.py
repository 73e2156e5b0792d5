"""The replay page, driven in headless Chromium."""

import re

import pytest

import seti_engine as engine
from seti.v1.components_pb2 import Body
from seti.v1.record_pb2 import SEAT_ENDING_RESIGNED
from seti_records import action_text, read_record, record_positions, replay_page, state_at
from seti_text.lookup import catalog_index
from tests.formats.write_record import SAMPLE
from tests.support.browser import chromium
from tests.support.recorded_games import recorded_game

pytestmark = pytest.mark.tools


@pytest.fixture(scope="module")
def tab():
    with chromium() as tab:
        yield tab


@pytest.fixture
def record():
    return read_record(SAMPLE)


@pytest.fixture
def visit(tab, tmp_path):
    def visit(record, fragment="", **size):
        page = tmp_path / "replay.html"
        page.write_text(replay_page(record), "utf-8")
        tab.open(page.as_uri() + fragment, **size)

    yield visit
    assert tab.errors == []
    assert len(tab.requests) == 1


def step(tab):
    return tab.evaluate("Number(document.getElementById('slider').value)")


def test_every_turn_shows_the_recorded_position(tab, visit, record):
    visit(record)
    for position in record_positions(record):
        table = position.table
        assert tab.texts(".player .score") == [str(player.score) for player in table.players]
        drawn = "[...document.querySelectorAll('[data-body]')].map(cell => cell.dataset.body)"
        assert [Body.Value(f"BODY_{body.upper()}") for body in tab.evaluate(drawn)] == list(
            position.spaces
        )
        probes = ["ABCD"[seat] for seat, p in enumerate(table.players) for _ in p.probes]
        assert sorted(tab.texts("#system .marker.probe text")) == probes
        signals = ["ABCD"[seat] for sector in table.sectors for seat in sector.signals]
        assert tab.texts(".star .marker.round text") == signals
        tab.press("ArrowRight")
    assert tab.texts("#moment")[0].startswith("The end")
    assert tab.texts("#points .total td") == [str(result.score) for result in record.results]
    assert len(tab.texts("#planets .badge:not(.free), #planets .marker")) == len(table.craft)
    assert len(tab.texts(".space .badge")) == sum(len(alien.traces) for alien in table.aliens)


def test_income_missions_and_the_projected_scores_are_the_engines(tab, visit, record):
    position = record_positions(record)[-10]
    state = state_at(record, position.decisions + 1)
    own = [engine.facts(engine.view(state, seat)).seats[seat] for seat in range(4)]
    visit(record, f"#decision={position.decisions}")
    incomes = [
        [int(n) for n in re.findall(r"\d+", text)] for text in tab.texts("dd[data-line=Income]")
    ]
    assert incomes == [[amount.count for amount in seat.income] for seat in own]
    progress = [f"{goal.have}/{goal.need}" for seat in own for goal in seat.missions]
    assert [note for note in tab.texts(".player .chip i") if "/" in note] == progress != []
    assert tab.texts("#points .projected td") == [str(seat.projected_score) for seat in own]


def test_a_record_under_newer_rules_is_drawn_without_facts(tab, visit, record):
    record.rules_revision = engine.RULES_REVISION + 1
    visit(record, "#turn=100")
    assert len(tab.texts(".player .score")) == 4
    assert tab.texts("#points .projected, dd[data-line=Income]") == []


def test_no_text_on_the_page_is_a_stray_value(tab, visit, record):
    visit(record, "#turn=120")
    shown = tab.evaluate("[...document.querySelectorAll('main')].map(e => e.outerHTML).join()")
    assert not re.findall(r"undefined|\[object|NaN", shown)


def test_keys_buttons_the_slider_the_chart_and_the_log_all_step(tab, visit, record):
    positions = record_positions(record)
    last = len(positions) - 1
    visit(record)
    tab.press("End")
    tab.press("ArrowLeft")
    assert step(tab) == last - 1
    tab.press("Home")
    tab.press("ArrowRight", shift=True)
    second_round = next(n for n, position in enumerate(positions) if position.table.round == 2)
    assert step(tab) == second_round
    tab.click("#back")
    assert step(tab) == second_round - 1
    tab.click("#slider")
    middle = step(tab)
    assert abs(middle - last / 2) <= 1
    tab.press("ArrowRight")
    assert step(tab) == middle + 1
    tab.click("#chart", across=0.99)
    assert step(tab) == last
    tab.click("[data-step='5'] h3")
    made = record.decisions[positions[4].decisions : positions[5].decisions]
    assert tab.texts(".turn.current code") == [action_text(one.action) for one in made]


def test_space_plays_to_the_end_and_stops(tab, visit, record):
    visit(record, "#end")
    tab.press("ArrowLeft")
    tab.press(" ")
    tab.wait_for("document.getElementById('play').ariaPressed === 'false'")
    assert step(tab) == len(record_positions(record)) - 1


def test_the_address_names_the_turn(tab, visit, record):
    visit(record, "#turn=30")
    assert "after turn 30" in tab.texts("#moment")[0]
    tab.press("ArrowRight")
    tab.wait_for("location.hash === '#turn=31'")
    visit(record, "#decision=200")
    assert tab.texts(".turn.current li[value='200']")


def test_pointing_at_a_card_shows_its_text(tab, visit, record):
    visit(record)
    tab.point_at(".player [data-card]")
    first = catalog_index(record.rules_revision).cards[
        record_positions(record)[0].secrets[0].hand[0]
    ]
    assert tab.texts("#tip:not([hidden]) p")[0] == first.text


@pytest.mark.parametrize("width", [390, 900, 1440])
def test_names_stay_text_and_never_widen_the_page(tab, visit, record, width):
    record.names[:] = ["</script><img src=x>", "</title><!-- $script &amp;", "สมชาย ใจดี", "W" * 200]
    record.game_id = "<b>"
    visit(record, "#end", width=width)
    assert tab.texts(".player bdi") == list(record.names)
    assert record.names[1] in tab.evaluate("document.title")
    assert tab.texts("img") == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_a_seat_that_was_out_says_so(tab, visit):
    record = recorded_game()
    record.results[1].ending = SEAT_ENDING_RESIGNED
    visit(record, "#end")
    assert tab.texts(".player h2 small")[1].endswith("resigned")
