"""The table on a phone and on a laptop, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

import seti_engine as engine
from tests.support.browser import LAPTOP, PHONE, accessibility_faults
from tests.web.table.drawn_table import discovered, late_position

pytestmark = pytest.mark.tools

SMALL_LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ASKED = {"asked": True}


def focused(table):
    return table.page.evaluate("document.activeElement.dataset.thing")


@pytest.mark.parametrize(("game", "language"), [("oumuamua,centaurians", "en"), ("solo", "th")])
def test_a_phone_has_readable_text_and_large_targets(new_table, game, language):
    table = new_table(PHONE, language).show(late_position(game))
    for tab in table.tabs():
        table.tab(tab)
        assert table.page.evaluate("smallestText()") >= 11
        assert table.page.evaluate("targetsUnder(24)") == []
        assert table.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("device", [LAPTOP, SMALL_LAPTOP, PHONE])
def test_no_moons_name_is_cut(new_table, device):
    table = new_table(device).show(engine.new_game(4, seed=1))
    cut = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    names = table.page.locator(".moon bdi:visible")
    assert (names.count(), names.evaluate_all(cut)) == (9, 0)


@pytest.mark.parametrize("device", [LAPTOP, SMALL_LAPTOP])
def test_a_laptop_shows_every_control_without_scrolling(new_table, device):
    table = new_table(device)
    for state in (engine.new_game(4, seed=1), discovered("oumuamua,exertians")):
        table.show(state)
        for tab in table.tabs():
            table.tab(tab)
            assert table.page.evaluate("outOfSight()") == []
    assert table.page.evaluate("smallestText()") >= 11


@pytest.mark.parametrize(
    ("device", "game", "language"), [(LAPTOP, "mascamites,anomalies", "en"), (PHONE, "solo", "th")]
)
def test_axe_finds_nothing_serious(new_table, device, game, language):
    table = new_table(device, language).show(late_position(game), offers={"star:1": ASKED})
    table.page.evaluate(
        "document.querySelectorAll('[role=tabpanel]').forEach(p => p.hidden = false)"
    )
    assert accessibility_faults(table.page) == []
    table.open("seat:0")
    assert accessibility_faults(table.page) == []


def test_details_open_on_the_action_and_escape_gives_the_focus_back(new_table):
    table = new_table().show(engine.new_game(2, seed=1), offers={"star:3": ASKED})
    table.thing("star:3").hover()
    expect(table.details).to_be_hidden()
    table.thing("star:3").press("Enter")
    expect(table.details.get_by_role("button", name="Do star:3")).to_be_focused()
    table.page.keyboard.press("Escape")
    expect(table.details).to_be_hidden()
    expect(table.thing("star:3")).to_be_focused()


def test_tab_stops_once_in_each_part_and_prefers_what_is_offered(new_table):
    table = new_table().show(engine.new_game(4, seed=1), offers={"star:3": ASKED})
    table.thing("seat:0").focus()
    stops = []
    while table.page.evaluate("Boolean(document.activeElement.closest('.table'))"):
        stops.append(focused(table))
        table.page.keyboard.press("Tab")
        assert len(stops) <= 8
    assert stops[:2] == ["seat:0", "star:3"]
    assert stops[-1] == "planet:BODY_MERCURY"


def test_the_arrow_keys_reach_every_control(new_table):
    table = new_table().show(late_position("mascamites,anomalies"))
    assert table.page.evaluate("unreachableByArrows('')") == []
    for tab in table.tabs()[1:]:
        table.tab(tab)
        assert table.page.evaluate("unreachableByArrows('.tabs')") == []


def test_page_down_goes_through_the_offered_things(new_table):
    offers = dict.fromkeys(["space:3", "space:20", "star:5"], ASKED)
    table = new_table().show(engine.new_game(2, seed=1), offers=offers)
    table.thing("space:3").focus()
    for key in ("space:20", "star:5", "space:3"):
        table.page.keyboard.press("PageDown")
        assert focused(table) == key


def test_a_redraw_keeps_the_focus_the_details_and_the_scroll(new_table):
    table = new_table(PHONE).show(engine.new_game(4, seed=1))
    table.thing("planet:BODY_NEPTUNE").tap()
    table.thing("planet:BODY_MARS").focus()
    scrolled = table.page.evaluate("scrollY")
    assert scrolled > 0
    state = engine.new_game(4, seed=1)
    state.table.players[1].credits = 9
    table.show(state)
    expect(table.thing("seat:1").get_by_role("img", name="9 credits")).to_have_count(1)
    expect(table.thing("planet:BODY_MARS")).to_be_focused()
    expect(table.details).to_have_accessible_name("Neptune")
    assert table.page.evaluate("scrollY") == scrolled


def test_a_redraw_leaves_nothing_of_the_position_before(new_table):
    late = late_position("oumuamua,centaurians")
    fresh = new_table().show(late).page.locator(".table").text_content()
    table = new_table().show(engine.new_game(2, seed=1)).show(late_position("solo")).show(late)
    assert table.page.locator(".table").text_content() == fresh


def test_the_focus_stays_in_the_hand_when_its_card_leaves(new_table):
    state = engine.new_game(2, seed=1)
    tuck = engine.legal_actions(state)[0]
    table = new_table().show(state)
    table.thing(f"card:{tuck.tuck.card}").focus()
    engine.apply(state, tuck)
    table.show(state)
    assert focused(table) in [f"card:{card}" for card in state.secrets[0].hand]


@pytest.mark.parametrize("key", ["tech:TECH_PROBE_MOONS", "sample:SAMPLE_DATA"])
def test_what_is_asked_for_comes_into_sight(new_table, key):
    table = new_table(PHONE).show(engine.new_game(2, seed=1), offers={key: ASKED})
    expect(table.thing(key)).to_be_in_viewport(ratio=1)


def test_names_stay_text_and_push_nothing_aside(new_table):
    names = ["<img src=x onerror=alert(1)>", "W" * 200, "\u202eabc {player}", ""]
    table = new_table(PHONE).show(engine.new_game(4, seed=1), names=names)
    table.tab("scores")
    for seat, name in enumerate(names[:3]):
        table.open(f"seat:{seat}")
        expect(table.details.get_by_role("heading")).to_have_text(f"{'ABC'[seat]} · {name}")
        expect(table.details.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    expect(table.thing("seat:3")).to_have_accessible_name(re.compile("D"))
    assert table.page.locator(".table img").count() == 0
    assert table.page.evaluate("document.documentElement.scrollWidth") == 390
