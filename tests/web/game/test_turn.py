"""One turn: what a person is shown before acting, and undoing and confirming.

Seat 0 starts it with 4 credits, 3 energy, 4 publicity, the cards 44, 57, 65, 96 and 126, and a
probe on Earth (space 7). Jupiter (space 16) is three steps away, and card 96 draws a card.
"""

import re

import pytest
from playwright.sync_api import expect

import seti_engine as engine
from seti.v1.components_pb2 import RESOURCE_CARD
from tests.support.browser import PHONE

pytestmark = pytest.mark.tools


@pytest.fixture
def game(new_game):
    return new_game().set_up()


def test_steps_are_undone_one_by_one_and_stored_only_when_the_turn_is_confirmed(game, sit_down):
    person, start = sit_down(game), game.version
    undo = person.button("Undo")
    expect(undo).to_have_attribute("aria-disabled", "true")
    for drafted, text in enumerate(["corner 57", "corner 65"], 1):
        person.take_on_the_table(game.action(text), game)
        person.sees(start, drafted)
    expect(person.thing("card:57")).to_have_count(0)
    expect(person.page.get_by_label("Not sent yet")).to_contain_text("FAST Telescope")

    undo.click()
    person.sees(start, 1)
    expect(person.thing("card:65")).to_be_visible()
    person.page.keyboard.press("Control+z")
    person.sees(start, 0)
    expect(person.thing("card:57")).to_be_visible()

    person.take(game, "play 44")
    assert game.stored_version == start
    person.button("Confirm and end the turn").click()
    person.sees(start + 2)
    expect(person.sentence).to_have_text(f"Waiting for {game.accounts[1]['name']}…")
    expect(person.dialog).to_have_count(0)


def test_the_second_half_of_a_double_click_does_not_end_the_turn(game, sit_down):
    person = sit_down(game)
    person.take(game, "play 44")
    person.button("Confirm and end the turn").hover()
    person.page.mouse.down(click_count=2)
    person.page.mouse.up(click_count=2)
    person.button("Undo").click()
    person.sees(game.version - 1)


def test_a_person_is_asked_before_earlier_steps_become_final(game, sit_down):
    person, start = sit_down(game), game.version
    person.take(game, "corner 57")
    person.choose("card:96")
    play = person.button("Play Tardigrades Study")
    expect(play).to_contain_text("Can't be undone")
    play.click()
    expect(person.dialog).to_contain_text("It shows you something hidden.")
    expect(person.dialog).to_contain_text("Your earlier step becomes final too.")
    person.button("Cancel").click()
    person.sees(start, 1)
    assert game.stored_version == start

    play.click()
    person.dialog.get_by_role("button", name="Confirm").click()
    person.sees(start + 2)


def test_with_nothing_to_undo_the_button_is_warning_enough_but_passing_always_asks(game, sit_down):
    person = sit_down(game)
    person.button("Menu").click()
    person.page.get_by_label("Ask me before").uncheck()
    person.page.keyboard.press("Escape")
    person.button(re.compile("^Pass")).click()
    expect(person.dialog).to_contain_text("You will take no more turns in this round.")
    person.page.keyboard.press("Escape")

    person.take(game, "corner 57")
    person.choose("deck")
    person.button("Buy the top card").click()
    person.sees(game.version + 1)


def test_a_route_of_several_steps_shows_its_price_and_gain_and_is_undone_whole(game, sit_down):
    person = sit_down(game)
    person.choose("probe:0:7")
    expect(person.thing("space:16")).to_have_attribute("data-offer", "asked")
    expect(person.thing("space:24")).not_to_have_attribute("data-offer", "asked")
    person.choose("space:16")
    route = person.button(re.compile("Move the probe from .*Earth.* to .*Jupiter"))
    expect(route).to_have_accessible_name(re.compile("Pay 3 energy.*Get 1 publicity.*3 steps"))
    route.click()
    person.sees(game.version, 3)
    expect(person.thing("probe:0:16")).to_be_visible()
    person.button("Undo").click()
    person.sees(game.version, 0)


def test_what_is_unavailable_says_why_by_touch(game, sit_down):
    person = sit_down(game, way="touch", device=PHONE)
    person.take(game, "exchange credits energy")
    research = person.prompt.get_by_role("button", name="Research")
    expect(research).to_have_accessible_name("Research 6 publicity")
    research.tap(force=True)
    expect(person.prompt).to_contain_text("6 publicity (you have 4)")
    person.choose("card:65")
    expect(person.page.locator(".details")).to_contain_text("4 credits (you have 2)")


def test_the_log_opens_from_the_prompt_on_a_phone(game, sit_down):
    person = sit_down(game, device=PHONE)
    person.prompt.get_by_role("button", name="Log").tap()
    expect(person.dialog.get_by_text("Round 1 begins.")).to_be_in_viewport()


def test_the_log_folds_a_run_of_equal_lines(new_game, sit_down):
    game = new_game()
    incomes = {card.card: card.income for card in engine.catalog().cards}
    tucks = engine.legal_actions(game.state)
    game.submit(next(each for each in tucks if incomes[each.tuck.card] == RESOURCE_CARD))
    while game.view.table.round == 1:
        game.submit(engine.autopilot(game.state))
    log = sit_down(game, seat=1).page.get_by_role("region", name="Log")
    expect(log).to_contain_text(
        f"{game.accounts[0]['name']} draws a card. \N{MULTIPLICATION SIGN}2"
    )


def test_exchanges_that_only_lose_are_folded_away(game, sit_down):
    person = sit_down(game)
    person.button("Exchange").click()
    expect(person.button(re.compile("Pay 2 credits 1 energy"))).to_be_visible()
    losing = person.button(re.compile("Pay 2 credits 1 credit"))
    expect(losing).to_have_count(0)
    person.page.get_by_text("Exchanges that only lose").click()
    expect(losing).to_be_visible()


def test_a_turn_on_the_table_by_keyboard_alone_never_drops_the_focus(game, sit_down):
    person = sit_down(game, way="keyboard")
    for text in ("corner 65", "move 1.7 1.0", "play 44"):
        person.take(game, text)
        expect(person.sentence).to_be_focused()
    person.press(person.button("Undo"))
    person.sees(game.version - 3, 2)
    expect(person.button("Undo")).to_be_focused()


def test_a_draft_is_sent_and_the_turn_ended_before_the_clock_runs_out(new_game, sit_down):
    game = new_game(clock="1h+0s").set_up()
    person, start = sit_down(game), game.version
    person.page.clock.install()
    person.page.reload()
    person.sees(start)
    person.take(game, "play 44")
    expect(person.prompt.get_by_role("timer")).to_have_text(re.compile(r"^5\d:\d\d$"))
    assert game.stored_version == start

    # Only the page's time passes, so that a slow machine can't lose the game.
    person.page.clock.fast_forward("01:00:00")
    person.sees(start + 1)
    expect(person.page.get_by_role("alert")).to_contain_text("Your time is running out")
    person.page.clock.fast_forward("01:00:00")
    person.sees(start + 2)
    assert game.clients[0].get_game(game.id).seat_to_act == 1
