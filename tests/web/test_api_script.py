"""static/common/api.js in Chromium, and the checks that every browser test relies on."""

import pytest
from playwright.sync_api import expect

from seti_web.static_files import StaticFiles
from tests.support.browser import accessibility_faults, watched_page

pytestmark = pytest.mark.tools

_FOLLOW = """
const seats = [{}, { builtInBot: "random" }];
const { game } = await api.call("GameService/CreateGame", { seats }, { token });
const closer = new AbortController();
const attach = { gameId: game.id };
const updates = api.stream("GameService/FollowGame", { attach }, { token, signal: closer.signal });
const { update } = (await updates.next()).value;
"""


def script(page, code, token=None):
    """The code's result, or else the fields of its error."""
    return page.evaluate(
        f"""async ([url, token]) => {{
          const api = await import(url);
          try {{ {code} }} catch (error) {{ return {{ ...error, name: error.name }}; }}
        }}""",
        [StaticFiles().url("common/api.js"), token],
    )


def test_an_update_comes_with_its_zeros(open_page, new_account):
    update = script(open_page(), f"{_FOLLOW} return update;", new_account()["token"])
    assert (update["seat"], update["previousVersion"], update["clocksMs"]) == (0, 0, [])
    assert update["game"]["seats"]


@pytest.mark.parametrize(
    "code",
    [
        'await api.call("GameService/GetGame", { gameId: "0123456789" })',
        'await api.stream("GameService/WatchGame", { gameId: "0123456789" }).next()',
    ],
)
def test_a_refusal_is_typed(open_page, code):
    assert script(open_page(), code) == {
        "name": "ApiError",
        "code": "not_found",
        "reason": "ERROR_REASON_GAME_NOT_FOUND",
        "retryAfterMs": 0,
    }


def test_an_abort_and_a_lost_network_are_told_apart(open_page, new_account):
    page = open_page()
    code = f"{_FOLLOW} closer.abort(); await updates.next();"
    assert script(page, code, new_account()["token"])["name"] == "AbortError"
    # The page's own scripts must have all that they load.
    expect(page.get_by_role("button", name="Start the game")).to_be_enabled()
    page.context.set_offline(True)
    assert script(page, 'await api.call("GameService/GetCatalog", {})')["code"] == "unavailable"


def test_a_breach_of_the_policy_is_stopped_and_fails_the_test(browser, web):
    def breach():
        with watched_page(browser, web.url) as page:
            page.goto("/")
            with page.expect_console_message(lambda message: "Policy" in message.text):
                assert page.evaluate("fetch('data:,text').then(() => false, () => true)")

    with pytest.raises(AssertionError, match="Content Security Policy"):
        breach()


def test_a_button_without_a_name_is_found(open_page):
    page = open_page()
    page.evaluate("document.body.append(document.createElement('button'))")
    assert any(fault.startswith("button-name") for fault in accessibility_faults(page))
