"""The replay page in a browser: as a file, and on the site."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import seti_engine as engine
from seti.v1.record_pb2 import SEAT_ENDING_RESIGNED
from seti_client import SyncClient
from seti_records import action_text, read_record, record_positions, replay_page, state_at
from seti_text.lookup import catalog_index
from tests.formats import write_solo
from tests.formats.write_record import SAMPLE
from tests.support.browser import LAPTOP, PHONE, accessibility_faults, watched_page
from tests.support.recorded_games import recorded_game

pytestmark = pytest.mark.tools


@pytest.fixture
def record():
    return read_record(SAMPLE)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a record's page, or a file, with no network."""
    with ExitStack() as stack:

        def visit(record, fragment="", device=LAPTOP, file=None, **options):
            if not file:
                file = tmp_path / "replay.html"
                file.write_text(replay_page(record, **options), "utf-8")
            page = stack.enter_context(watched_page(browser, device=device, offline=True))
            page.goto(file.as_uri() + fragment)
            page.wait_for_selector(".moment:not(:empty)")
            return page

        yield visit


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def step(page):
    return int(page.get_by_role("slider").input_value())


@pytest.mark.parametrize("sample", [SAMPLE, write_solo.RECORD], ids=["four", "solo"])
def test_every_turn_shows_the_recorded_position(visit, sample):
    record = read_record(sample)
    page = visit(record)
    # In one call, since a round trip for each step would take most of the time.
    shown = page.evaluate(
        """(count) => Array.from({ length: count }, () => {
            const all = (selector) => [...document.querySelectorAll(selector)];
            const drawn = {
                scores: all(".seat-score").map((each) => Number(each.textContent)),
                probes: all(".map-area [data-thing^='probe:']").map((each) => each.dataset.thing),
                stray: document.querySelector(".table").outerHTML.match(/undefined|\\[object|NaN/),
            };
            document.querySelector("[aria-label='Next turn']").click();
            return drawn;
        })""",
        len(record_positions(record)),
    )
    for drawn, position in zip(shown, record_positions(record), strict=True):
        players = position.table.players
        assert (drawn["scores"], drawn["stray"]) == ([player.score for player in players], None)
        probes = {f"probe:{seat}:{at}" for seat, p in enumerate(players) for at in p.probes}
        assert set(drawn["probes"]) == probes
    assert texts(page, ".breakdown tfoot td") == [str(result.score) for result in record.results]
    assert texts(page, ".moment")[0].endswith("wins.")


def test_the_chart_shows_the_projected_scores(visit, record):
    position = record_positions(record)[-10]
    state = state_at(record, position.decisions + 1)
    projected = [engine.facts(engine.view(state, n)).seats[n].projected_score for n in range(4)]
    assert projected != engine.scores(state)
    page = visit(record, f"#decision={position.decisions}")
    assert texts(page, ".chart li b") == list(map(str, projected))
    lines = [line.get_attribute("points").split() for line in page.locator(".plot polyline").all()]
    heights = [100 - float(line[-10].split(",")[1]) for line in lines]
    assert [h / heights[0] for h in heights] == pytest.approx([p / projected[0] for p in projected])


def test_keys_buttons_the_slider_the_chart_and_the_log_all_step(visit, record):
    positions, page = record_positions(record), visit(record)
    last = len(positions) - 1
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert step(page) == last - 1
    page.get_by_label("Previous turn").click()
    assert step(page) == last - 2
    page.get_by_role("slider").click()
    middle = step(page)
    assert abs(middle - last / 2) <= 1
    page.keyboard.press("ArrowRight")
    assert step(page) == middle + 1
    plot = page.locator(".plot svg")
    plot.click(position={"x": plot.bounding_box()["width"] - 0.5, "y": 20})
    assert step(page) >= last - 1
    page.click("[data-step='5'] h2")
    made = record.decisions[positions[4].decisions : positions[5].decisions]
    assert texts(page, ".replay-log [aria-current] code") == [action_text(d.action) for d in made]


def test_a_rounds_tick_and_key_lead_to_its_first_turn(visit, record):
    page, last = visit(record), len(record_positions(record)) - 1
    ticks = [float(tick.get_attribute("x1")) for tick in page.locator(".plot .tick").all()]
    assert len(ticks) == 5
    for number, tick in enumerate(ticks, 1):
        page.keyboard.press("Shift+ArrowRight")
        assert step(page) == round(tick / 100 * last)
        assert texts(page, ".moment")[0].startswith(f"Round {number}, ")
        assert texts(page, ".round b") == [f"Round {number}/5"]
        page.keyboard.press("ArrowLeft")
        assert not texts(page, ".moment")[0].startswith(f"Round {number}, ")
        page.keyboard.press("ArrowRight")


def test_space_plays_to_the_end_and_stops(visit, record):
    page = visit(record, "#end")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press(" ")
    expect(page.locator(".moment")).to_contain_text("wins")
    expect(page.get_by_label("Play", exact=True)).to_have_attribute("aria-pressed", "false")
    assert step(page) == len(record_positions(record)) - 1


def test_a_step_keeps_the_keyboards_focus(visit, record):
    page = visit(record, "#turn=1")
    back = page.get_by_label("Previous turn")
    back.focus()
    for _ in range(3):
        page.keyboard.press("Enter")
    assert step(page) == 0
    expect(back).to_be_focused()

    seat = page.locator("[data-thing='seat:2']").first
    seat.focus()
    page.evaluate("location.hash = '#turn=30'")
    expect(page.locator(".moment")).to_contain_text("turn 30")
    expect(seat).to_be_focused()


def test_the_address_names_the_turn_and_one_that_names_none_says_so(visit, record):
    page = visit(record, "#turn=40.")
    expect(page.locator(".moment")).to_contain_text("turn 40")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("() => location.hash === '#turn=41'")
    page.evaluate("location.hash = '#decision=200'")
    expect(page.locator(".replay-log [aria-current] .number", has_text="200")).to_have_count(1)
    for fragment in ("#turn=9999", "#turn=forty", "#nonsense"):
        page.evaluate("(fragment) => (location.hash = fragment)", fragment)
        expect(page.locator(".replay-notice")).to_contain_text(f"has no {fragment}")


def test_on_a_phone_a_swipe_over_the_chart_scrolls_and_a_tap_steps(visit, record):
    page = visit(record, "#turn=10", PHONE)
    plot, before = page.locator(".plot svg"), step(page)
    plot.evaluate("(plot) => plot.scrollIntoView({ block: 'center' })")
    box, top = plot.bounding_box(), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    x, y = box["x"] + 0.8 * box["width"], box["y"] + 40
    for kind, down in (("Start", 0), ("Move", 30), ("Move", 90), ("Move", 150)):
        points = [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("(top) => scrollY < top", arg=top)
    touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    assert step(page) == before
    plot.tap()
    expect(page.get_by_role("slider")).not_to_have_value(str(before))


def test_every_hand_is_open_and_escape_closes_a_card(visit, record):
    page = visit(record)
    page.locator("[data-thing='seat:3']").first.click()
    card = record_positions(record)[0].secrets[3].hand[0]
    page.locator(f".details [data-thing='card:{card}']").click()
    expect(page.locator(".details")).to_contain_text(catalog_index(1).cards[card].text)
    page.keyboard.press("Escape")
    expect(page.locator(".details")).to_be_hidden()


@pytest.mark.parametrize(("device", "language"), [(PHONE, "th"), (LAPTOP, "en")], ids=["th", "en"])
def test_names_stay_text_and_never_widen_the_page(visit, record, device, language):
    record.names[:] = ["</script><img src=x>", "</title><!-- $script &amp;", "สมชาย ใจดี", "W" * 200]
    record.game_id = "<b>"
    page = visit(record, "#turn=100", device, language=language)
    for shown, name in zip(texts(page, ".seat-tile .seat-name"), record.names, strict=True):
        assert name in shown
    assert record.names[1] in page.title()
    assert texts(page, "img") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    assert bool(re.search("[ก-ฮ]", texts(page, "figcaption")[0])) == (language == "th")
    assert accessibility_faults(page) == []


def test_a_seat_that_was_out_says_so(visit):
    record = recorded_game()
    record.results[1].ending = SEAT_ENDING_RESIGNED
    assert texts(visit(record, "#end"), ".seat-status")[1] == "resigned"


def test_a_record_under_newer_rules_is_drawn_with_a_warning(visit, record):
    record.rules_revision = engine.RULES_REVISION + 1
    page = visit(record, "#turn=100")
    assert len(texts(page, ".seat-score")) == 4
    assert "rules are newer" in texts(page, ".replay-notice")[0]


def test_a_tournaments_replay_leads_to_its_report(visit, tmp_path):
    flags = ["--bots", "random,random", "--games", "2", "--out", tmp_path / "out"]
    subprocess.run([sys.executable, "-m", "seti_cli", "simulate", *flags], check=True)
    page = visit(None, file=tmp_path / "out/replays/0001.html")
    page.get_by_role("link", name="report").click()
    expect(page).to_have_url((tmp_path / "out/report.html").as_uri())


def test_the_site_replays_a_game_at_an_address_that_can_be_shared(web, open_page, new_account):
    with SyncClient(web.server, token=new_account()["token"]) as client:
        game_id = client.resign(client.create_game(solo=2).id).id
    page = open_page(f"/games/{game_id}/replay#end")
    expect(page.locator(".moment")).to_have_text("Rival wins.")
    page.keyboard.press("Home")
    page.wait_for_function("() => location.hash === '#start'")
