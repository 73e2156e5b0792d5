"""Reloading, a lost network, a dead replica, several tabs and refusals lose nothing."""

import json
import re

import pytest
from playwright.sync_api import expect

from seti_client import SyncClient
from tests.support.redis_servers import free_port
from tests.support.server_processes import ReplicaProcess
from tests.web.game.games import SeededGame
from tests.web.game.people import Person

pytestmark = pytest.mark.tools

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def game(new_game):
    return new_game().set_up()


def connection_notice(person):
    return person.page.locator("#connection")


def test_a_reload_keeps_the_draft(game, sit_down):
    person, start = sit_down(game), game.version
    person.take(game, "corner 57", "play 44")
    person.page.reload()
    person.sees(start, 2)
    person.button("Undo").click()
    person.sees(start, 1)


def test_a_reload_in_the_middle_of_sending_sends_the_rest(game, sit_down):
    person, start = sit_down(game), game.version
    person.take(game, "corner 57", "play 44")

    def lose_all_but_the_first(route):
        is_first = route.request.post_data_json["answer"]["version"] == start
        return route.continue_() if is_first else route.abort()

    person.page.route("**/SubmitAction", lose_all_but_the_first)
    person.button("Confirm and end the turn").click()
    expect(connection_notice(person)).to_contain_text("Reconnecting")
    assert game.stored_version == start + 1
    person.page.goto("/healthz")
    person.page.unroute_all(behavior="wait")
    person.page.goto(game.path)
    person.sees(start + 3)


def test_a_turn_confirmed_without_a_network_is_sent_when_it_is_back(game, sit_down):
    person, start = sit_down(game), game.version
    person.take(game, "play 44")
    person.page.context.set_offline(True)
    expect(connection_notice(person)).to_contain_text("Connection lost. Reconnecting")
    person.button("Confirm and end the turn").click()
    expect(person.page.locator('[data-state="sending"]')).to_be_attached()
    assert game.stored_version == start

    person.page.context.set_offline(False)
    person.sees(start + 2)
    expect(connection_notice(person)).to_be_empty()
    expect(person.page.get_by_label("Log").get_by_text("plays Vega Observation")).to_have_count(1)


def test_play_goes_on_through_another_replica_when_one_is_killed(
    redis_url, start_web, new_account, open_page
):
    flags = {"redis": redis_url, "redis_timeout": 30, "max_move_delay": 0}
    spare = f"127.0.0.1:{free_port()}"
    with ReplicaProcess(**flags) as first:
        addresses = [first.wait_until_ready().address, spare]
        web = start_web(server=",".join(addresses))
        with SyncClient(addresses) as client:
            game = SeededGame(client, [new_account(on=web) for _ in range(2)], seed=1).set_up()
            person = Person(open_page(game.path, account=game.accounts[0], on=web))
            person.catches_up(game)
            person.take(game, "play 44")
            first.kill()
            expect(connection_notice(person)).to_contain_text("Reconnecting")
            with ReplicaProcess(listen=spare, **flags):
                person.take(game, "corner 57", "end_turn")
                game.submit(game.action("use_corner"))
                person.sees(game.version)
                expect(connection_notice(person)).to_be_empty()


def test_two_tabs_of_one_seat_share_the_draft(game, sit_down):
    one, start = sit_down(game), game.version
    other = Person(one.page.context.new_page())
    other.page.goto(game.path)
    other.sees(start)
    other.button("All actions").click()
    one.take(game, "corner 57", "play 44")
    other.sees(start, 2)
    expect(other.dialog).to_have_count(0)

    other.button("Confirm and end the turn").click()
    one.sees(start + 3)
    other.sees(start + 3)
    expect(one.page.get_by_role("alert")).to_have_count(0)


def test_hidden_tabs_hold_no_connection_and_still_signal_the_turn(game, sit_down):
    game.submit(game.action("play 44"))
    hidden = [sit_down(game, seat=1)]
    notes = "window.notes = 0; OscillatorNode.prototype.start = () => window.notes++"
    hidden[0].page.evaluate(f"() => {{ {notes}; OscillatorNode.prototype.stop = () => {{}} }}")
    hidden[0].sentence.click()
    # The seventh could not load if six streams were open.
    for _ in range(6):
        hidden[-1].page.evaluate(HIDE, True)
        hidden.append(Person(hidden[0].page.context.new_page()))
        hidden[-1].page.goto(game.path)
        hidden[-1].sees(game.version)

    page = hidden[0].page
    expect(page).not_to_have_title(re.compile("Your turn"))
    game.submit(game.action("end_turn"))
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(page.locator("#announcer")).to_have_text("Your turn")
    assert page.evaluate("window.notes") > 0


def test_a_rate_limit_is_waited_out(game, sit_down):
    person = sit_down(game)
    limited = {"reason": "ERROR_REASON_RATE_LIMITED", "retryAfterMs": 100}
    details = [{"type": "seti.v1.Error", "debug": limited}]
    refusal = json.dumps({"code": "resource_exhausted", "details": details})
    person.page.route("**/PreviewActions", lambda route: route.fulfill(status=429, body=refusal))
    person.choose("card:57")
    person.button("Discard Effelsberg").click()
    expect(connection_notice(person)).to_contain_text("slow down")
    person.page.unroute_all(behavior="wait")
    person.sees(game.version, 1)
    expect(connection_notice(person)).to_be_empty()


def test_someone_whose_token_was_replaced_is_told_and_watches(game, sit_down):
    person = sit_down(game)
    game.clients[0].rotate_token()
    expect(person.page.get_by_role("alert")).to_contain_text("Your token no longer works")
    expect(person.sentence).to_contain_text("You are watching")
