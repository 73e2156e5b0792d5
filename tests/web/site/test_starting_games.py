"""The home page in a browser: the ways to a table, and one's own games."""

import re

import grpc
import pytest
from playwright.sync_api import expect

from seti.v1.game_pb2 import GAME_STATUS_ABORTED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from seti.v1.matchmaking_service_pb2 import QueueRequest
from seti.v1.matchmaking_service_pb2_grpc import MatchmakingServiceStub
from seti_client import SyncClient
from seti_engine import rules_name
from tests.support.browser import PHONE, accessibility_faults
from tests.support.redis_servers import wait_until

pytestmark = pytest.mark.tools


def game_of(page, web):
    """The game that the page goes to. Leaving it before it has loaded could raise errors."""
    page.wait_for_url(re.compile("/games/"))
    expect(page.get_by_text("Loading the game…")).to_have_count(0)
    with SyncClient(web.server) as client:
        return client.get_game(page.url.rpartition("/")[2])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def queue(page):
    page.get_by_role("radio", name="Anyone").check()
    button(page, "Find opponents").click()


def waiting(web):
    with SyncClient(web.server) as client:
        return {pool.name: pool.waiting for pool in client.list_pools() if pool.waiting}


def test_a_newcomer_plays_bots_by_keyboard_alone(open_page, web):
    page = open_page()
    expect(page.get_by_label("Your name")).to_be_visible()
    for key in ("Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("Keys")
    for key in ("Tab", "Tab", "ArrowRight", "Tab", "ArrowLeft", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    game = game_of(page, web)
    assert [seat.name for seat in game.seats] == ["Keys", "easy", "easy"]
    assert (game.status, game.listed) == (GAME_STATUS_RUNNING, False)
    assert not game.settings.HasField("time_control")
    expect(page.locator("[data-thing]:visible").first).to_be_visible()


def test_a_solo_game_has_the_chosen_difficulty(open_page, new_account, web):
    me = new_account()
    page = open_page(device=PHONE, account=me)
    page.get_by_role("radio", name="Solo").tap()
    page.get_by_role("radio", name="4 ★").tap()
    page.get_by_text("More options").tap()
    page.get_by_label("Show in the lobby").tap()
    button(page, "Start the game").tap()
    game = game_of(page, web)
    assert [seat.name for seat in game.seats] == [me["name"], "rival"]
    assert (game.status, rules_name(game.settings.rules)) == (GAME_STATUS_RUNNING, "house,solo=4")
    page.goto("/lobby")
    expect(page.locator("#running .game", has_text=me["name"])).to_contain_text("solo at 4 ★")


def test_a_friend_is_invited_by_name_on_a_phone_and_accepts(open_page, new_account, web):
    host, friend = new_account(), new_account("<b>Friend</b>")
    friends_page = open_page(account=friend)
    page = open_page("/?mode=friends", PHONE, host)
    page.get_by_role("radio", name="4").tap()
    page.get_by_text("More options").tap()
    page.get_by_label("Player 2", exact=True).select_option("named")
    page.get_by_label("Player 3", exact=True).select_option("bot")
    page.get_by_role("combobox", name="Clock").select_option(label="30 min + 30 sec a turn")
    page.get_by_label("Rules").select_option(label="Rulebook")
    page.get_by_label("Show in the lobby").tap()
    for name, problem in [("Nemo", "No player is called Nemo"), (host["name"], "has a seat")]:
        page.get_by_label("Name of player 2").fill(name)
        button(page, "Create the game").tap()
        expect(page.locator("#problem")).to_contain_text(problem)
    assert accessibility_faults(page) == []
    page.get_by_label("Name of player 2").fill(friend["name"])
    button(page, "Create the game").tap()

    game = game_of(page, web)
    assert [seat.name for seat in game.seats] == [host["name"], friend["name"], "medium", ""]
    assert (game.status, game.listed) == (GAME_STATUS_WAITING, True)
    assert rules_name(game.settings.rules) == "publisher"
    assert game.settings.time_control.bank_ms == 1_800_000

    expect(friends_page.locator("#unfinished")).to_contain_text(f"{host['name']} invites you")
    expect(friends_page.locator("#unfinished")).to_contain_text("30 min on each clock")
    button(friends_page, "Accept").click()
    assert game_of(friends_page, web).id == game.id
    page.goto("/")
    expect(page.locator("#unfinished")).to_contain_text("Waiting for 1 player")
    expect(page.locator("#unfinished")).to_contain_text("with <b>Friend</b>, medium")


def test_ones_games_follow_the_play(open_page, new_account, web):
    me, other = new_account(), new_account()
    page = open_page(account=me)
    games = page.locator("#unfinished")
    with SyncClient(web.server, me["token"]) as mine:
        theirs = mine.with_token(other["token"])
        declined = theirs.create_game(seats=[other["name"], me["name"]])
        button(page, "Decline").click()
        expect(games).to_be_hidden()
        assert mine.get_game(declined.id).status == GAME_STATUS_ABORTED

        game = mine.create_game(2)
        theirs.join_game(game.id)
        for turn, client in [("Your turn", mine), (f"{other['name']} is to act", theirs)]:
            expect(games).to_contain_text(turn)
            assert page.title().startswith("(1)") == (client is mine)
            with client.play(game.id) as seat:
                while next(seat).legal_actions:
                    seat.act(0)
                    if mine.get_game(game.id).seat_to_act != (client is theirs):
                        break

        theirs.resign(game.id)
        mine.resign(game.id)
    expect(games).to_be_hidden()
    replay = page.locator("#finished").get_by_role("link", name="Replay")
    expect(replay).to_have_attribute("href", f"/games/{game.id}/replay")


def test_the_form_cannot_be_sent_before_its_script_has_run(open_page):
    expect(open_page(java_script_enabled=False).locator("#new-game .primary")).to_be_disabled()


def test_a_second_try_after_a_lost_reply_makes_no_second_game(open_page, new_account, web):
    me = new_account()
    page = open_page(account=me)

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/CreateGame", lose_reply, times=1)
    button(page, "Start the game").click()
    expect(page.locator("#problem")).to_contain_text("The server can't be reached.")
    button(page, "Start the game").click()
    game = game_of(page, web)
    with SyncClient(web.server, me["token"]) as client:
        assert [entry.game.id for entry in client.my_games()] == [game.id]


def test_a_dead_gateway_loses_neither_games_nor_a_ticket(open_page, new_account, start_web, web):
    me, other = new_account(), new_account()
    first = start_web(server=web.server)
    page = open_page("/?mode=queue", account=me, on=first)
    page.get_by_role("combobox", name="Clock").select_option(label="No clock · rated")
    page.get_by_role("radio", name="3").check()
    button(page, "Find opponents").click()
    expect(page.locator("#waiting")).to_contain_text("Keep this page open.")
    first.kill()
    expect(page.get_by_text("The connection was lost. Reconnecting…")).to_have_count(2)
    with SyncClient(web.server, other["token"]) as client:
        client.create_game(seats=[other["name"], me["name"]])

    start_web(server=web.server, listen=first.address)
    expect(page.locator("#unfinished")).to_contain_text("invites you")
    expect(page.locator("#waiting")).to_contain_text("Keep this page open.")
    expect(page.get_by_text("Reconnecting")).to_have_count(0)
    button(page, "Leave the queue").click()
    expect(button(page, "Find opponents")).to_be_focused()


def test_the_queue_survives_a_reload_can_be_left_and_seats_two(open_page, new_account, start_site):
    site = start_site(queue_grace=600)
    ada, bob = (open_page(account=new_account(on=site), on=site) for _ in range(2))
    queue(ada)
    expect(ada.locator("#waiting")).to_contain_text("Nobody else is in the queue yet.")
    assert accessibility_faults(ada) == []
    ada.reload()
    expect(ada.locator("#waiting")).to_contain_text("Nobody else is in the queue yet.")
    wait_until(lambda: waiting(site) == {"slow": 1}, "the ticket is counted")
    button(ada, "Leave the queue").click()
    # The page forgets its ticket only once the server has answered.
    expect(ada.locator("#waiting")).to_be_hidden()
    wait_until(lambda: not waiting(site), "the ticket is gone")
    ada.reload()

    # Someone who declines the match doesn't cost Ada her place.
    queue(ada)
    with SyncClient(site.server) as shy:
        shy.register("Shy")
        declined = first_match(site.server, shy.token)
        expect(ada.locator("#waiting")).to_contain_text("Found a table.")
        shy.leave_game(declined)
    queue(bob)
    game = game_of(ada, site)
    assert game_of(bob, site).id == game.id != declined
    assert (game.status, game.rated) == (GAME_STATUS_RUNNING, True)


def first_match(address, token):
    """The id of a game from the people's pool, which its player has not joined."""
    request = QueueRequest(time_control={"bank_ms": 1_800_000, "increment_ms": 30_000})
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        metadata = [("authorization", f"Bearer {token}")]
        news = MatchmakingServiceStub(channel).Queue(request, metadata=metadata)
        return next(each.matched.id for each in news if each.HasField("matched"))
