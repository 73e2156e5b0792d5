"""The pages that list things, in a browser."""

import pytest
from playwright.sync_api import expect

from seti_client import SyncClient
from tests.support.browser import LAPTOP, PHONE, accessibility_faults, wait_for_scripts
from tests.web.site.crowd import CUP_TITLE, LONG

pytestmark = pytest.mark.tools

PATHS = [
    "/",
    "/account",
    "/lobby",
    "/leaderboards",
    "/players/Ada",
    f"/players/{LONG}",
    "/competitions",
    "/competitions/spring%2Fcup%3F",
    "/nowhere",
]


@pytest.mark.parametrize(("device", "language"), [(LAPTOP, "en"), (PHONE, "th")])
def test_every_page_fits_the_screen_and_is_accessible(open_page, busy, device, language):
    page = open_page(f"/?lang={language}", device, on=busy)
    wait_for_scripts(page)
    for path in PATHS:
        page.goto(path)
        wait_for_scripts(page)
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        assert accessibility_faults(page) == [], path


def test_a_browser_reaches_a_player_whose_name_looks_like_a_path(open_page, busy):
    page = open_page(on=busy)
    for name in ("..", ".", "a/../b/", "a\\b"):
        page.goto("/lobby")
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        page.wait_for_load_state()


def test_names_stay_in_sight_while_the_standings_scroll_on_a_phone(open_page, busy):
    page = open_page("/competitions", PHONE, on=busy)
    page.get_by_role("link", name=CUP_TITLE).tap()
    page.wait_for_url("/competitions/*")
    last = page.get_by_role("columnheader", name="Forfeits")
    expect(last).not_to_be_in_viewport()
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()
    expect(page.get_by_role("rowheader").first).to_be_in_viewport(ratio=0.95)


def test_standings_are_live_and_keep_the_focus_and_the_scroll(open_page, new_account, web):
    organiser = new_account()
    with SyncClient(web.server, organiser["token"]) as client:
        entrants = dict.fromkeys(("Deep", "Wide"))
        cup = client.open_competition(organiser["name"], "k" * 16, entrants, games=2, players=2)
        page = open_page(f"/competitions/{cup.name}", PHONE)
        table = page.get_by_role("region", name="Standings")
        table.focus()
        table.evaluate("table => { table.scrollLeft = 40 }")
        game = client.create_competition_game(
            cup, 1, [0, 1], duplicate_set=range(1, 2), forfeited_seats=[0, 1]
        )
        figures = [{"entrant": 1}, {"entrant": 0}]
        client.publish_games(cup, [game.id], figures, published_games=1)
    expect(page.get_by_text("1 of 2 games played")).to_be_visible()
    expect(page.get_by_role("rowheader").first).to_contain_text("Wide")
    expect(table).to_be_focused()
    assert table.evaluate("table => table.scrollLeft") == 40
