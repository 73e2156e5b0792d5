"""From the link to the result: joining, watching, whole games, and leaving one."""

import random
import re

import pytest
from playwright.sync_api import expect

import seti_engine as engine
from loadtest.soak.playouts import eager_action
from tests.support.browser import LAPTOP, PHONE, accessibility_faults
from tests.web.game.games import SeededGame
from tests.web.game.people import Person

pytestmark = pytest.mark.tools

MARKUP = "<img src=x onerror=alert(1)>"


def short_game_action(state, rng):
    """Eager play in the first round, and after it passing, which keeps a game to 100 steps."""
    if state.table.round > 1:
        return engine.autopilot(state)
    return eager_action(state, engine.legal_actions(state), rng)


def test_two_friends_play_a_whole_game_from_a_link_by_mouse_and_by_touch(
    client, new_account, open_page
):
    game = SeededGame(client, [new_account(), {"token": None}], seed=5, join=False)
    host = Person(open_page(game.path, LAPTOP, game.accounts[0], reduced_motion="reduce"))
    expect(host.page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    link = host.page.get_by_label("Link to this game").input_value()

    friend = Person(open_page(link, PHONE), "touch")
    friend.page.get_by_label("Your name").fill(MARKUP)
    assert accessibility_faults(friend.page) == []
    friend.press(friend.button("Take a seat"))

    people, rng = [host, friend], random.Random(5)
    while not engine.is_over(game.state):
        person, action = people[game.seat], short_game_action(game.state, rng)
        person.catches_up(game)
        person.take_on_the_table(action, game)
        game.note(action)

    scores = engine.scores(game.state)
    for person in people:
        lines = person.dialog.get_by_role("listitem")
        for name, score in zip([game.accounts[0]["name"], MARKUP], scores, strict=True):
            expect(lines.filter(has_text=name)).to_contain_text(f"{score} points")
        expect(person.dialog.get_by_role("table")).to_be_visible()
        replay = person.dialog.get_by_role("link", name="Replay")
        expect(replay).to_have_attribute("href", f"{game.path}/replay")
        assert accessibility_faults(person.page) == []
    expect(people[scores.index(max(scores))].dialog).to_contain_text("You win!")


def test_a_seat_is_taken_and_left_and_the_game_called_off(new_game, open_page):
    game = new_game(3, join=False)
    host, guest = (Person(open_page(game.path, account=each)) for each in game.accounts[:2])
    seats = host.page.get_by_role("listitem")
    guest.button("Take a seat").click()
    expect(seats.nth(1)).to_contain_text(game.accounts[1]["name"])
    guest.button("Leave the seat").click()
    expect(seats.nth(1)).to_contain_text("Open seat")
    expect(guest.button("Take a seat")).to_be_visible()

    host.button("Call the game off").click()
    host.dialog.get_by_role("button", name="Call the game off").click()
    for person in (host, guest):
        expect(person.page.get_by_role("alert")).to_contain_text("called off by its creator")


def test_opening_an_invitation_does_not_accept_it(client, new_account, open_page):
    host, invited = new_account(), new_account()
    game = client.with_token(host["token"]).create_game(seats=[host["name"], invited["name"]])
    page = open_page(f"/games/{game.id}", account=invited)
    page.get_by_role("button", name="Decline").click()
    expect(page.get_by_role("alert")).to_contain_text("an invited player declined")


def test_an_unknown_game_is_said_to_be_so(open_page):
    expect(open_page("/games/AAAAAAAAAA").get_by_role("alert")).to_contain_text("no such game")


def test_a_spectator_follows_the_game_and_sees_no_hand(new_game, open_page):
    game = new_game().set_up()
    spectator = Person(open_page(game.path))
    spectator.sees(game.version)
    expect(spectator.sentence).to_contain_text("You are watching")
    expect(spectator.thing("card:57")).to_have_count(0)
    expect(spectator.page.locator("[data-offer]")).to_have_count(0)
    game.submit(game.action("play 44"))
    expect(spectator.page.get_by_label("Log")).to_contain_text("plays Vega Observation")


def test_resigning_asks_first_and_the_others_see_it(new_game, sit_down):
    game = new_game(3).set_up()
    stays, leaves = sit_down(game, 0), sit_down(game, 1)
    stays.take(game, "use_corner")
    leaves.button("Menu").click()
    leaves.button("Resign").click()
    expect(leaves.dialog).to_contain_text("You will rank last")
    leaves.button("Resign").click()
    expect(leaves.sentence).to_contain_text("You are out of the game")
    expect(stays.thing("seat:1")).to_contain_text("resigned")
    # The version has risen under the other's draft, which is still good.
    stays.sees(game.version, 1)
    stays.button("Buy a card").click()
    stays.button("Buy the top card").click()
    stays.button("Confirm").click()
    stays.sees(game.version + 2)


@pytest.mark.parametrize(("device", "language"), [(LAPTOP, "en"), (PHONE, "th")], ids=["en", "th"])
def test_a_turn_fits_the_screen_and_is_accessible(new_game, sit_down, device, language):
    game = new_game(4, clock="1h+0s").set_up()
    person = sit_down(game, device=device, locale=language)
    page = person.page
    for selector in (".grid button", ".steps button:not(.skip-to)"):
        buttons = person.prompt.locator(selector).all()
        assert buttons, selector
        for button in buttons:
            expect(button).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    if device is LAPTOP:
        assert page.evaluate("document.documentElement.scrollHeight") == 768
    assert accessibility_faults(page) == []
    person.choose(f"card:{game.view.secrets.hand[0]}")
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    person.prompt.locator('[data-key="all"]').click()
    assert accessibility_faults(page) == []
    if language == "th":
        for text in person.prompt.locator(".sentence, button").all_text_contents():
            assert re.search("[ก-๛]", text), text
