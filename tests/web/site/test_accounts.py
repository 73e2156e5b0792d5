"""Accounts in a browser: names, tokens, and what a person is told when they are refused."""

import pytest
from playwright.sync_api import expect

from seti.v1.admin_service_pb2 import CreatePlayerRequest
from seti_client import SyncClient
from tests.support.browser import PHONE, accessibility_faults
from tests.web.site.crowd import ADMIN_TOKEN

pytestmark = pytest.mark.tools


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def sign_in(page, token):
    page.get_by_label("Your token").fill(token)
    press(page, "Sign in")


def shown_name(page):
    return page.locator("#account-name")


def test_an_account_is_carried_to_a_phone_and_its_token_replaced(open_page):
    laptop = open_page("/account", permissions=["clipboard-read", "clipboard-write"])
    phone = open_page("/account", PHONE)
    addresses = []
    for page in (laptop, phone):
        page.on("request", lambda request: addresses.append(request.url))
    laptop.get_by_label("Your name").fill("<i>Carried</i>")
    press(laptop, "Continue")
    laptop.wait_for_url("/")
    shown_name(laptop).click()
    press(laptop, "Copy")
    expect(laptop.get_by_text("Copied.")).to_be_visible()
    token = laptop.evaluate("navigator.clipboard.readText()")

    for wrong in (token[:-1], "โทเค็น"):
        sign_in(phone, wrong)
        expect(phone.get_by_role("alert")).to_contain_text("doesn't know that token")
    sign_in(phone, f" {token} ")
    phone.wait_for_url("/")
    expect(shown_name(phone)).to_have_text("<i>Carried</i>")

    press(laptop, "Replace the token")
    press(laptop.get_by_role("dialog"), "Replace the token")
    expect(laptop.get_by_label("Your token")).not_to_have_value(token)
    expect(phone.get_by_role("alert")).to_contain_text("Your token no longer works")
    expect(shown_name(phone)).to_have_text("Sign in")
    assert addresses
    assert not [address for address in addresses if token in address]


def test_a_new_token_whose_reply_was_lost_is_fetched_again(open_page, new_account, web):
    account = new_account()
    page = open_page("/account", account=account)

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/RotateToken", lose_reply, times=1)
    press(page, "Replace the token")
    press(page.get_by_role("dialog"), "Replace the token")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    page.reload()
    box = page.get_by_label("Your token")
    expect(box).not_to_have_value(account["token"])
    with SyncClient(web.server, box.input_value()) as client:
        assert client.get_player().id == account["id"]


def test_signing_out_warns_first_and_reaches_other_tabs(open_page, new_account):
    account = new_account()
    page = open_page("/account", account=account)
    other_tab = page.context.new_page()
    other_tab.goto("/lobby")
    press(page, "Sign out")
    expect(page.get_by_role("dialog")).to_contain_text("Only your token can bring this account")
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    expect(shown_name(other_tab)).to_have_text(account["name"])

    press(page, "Sign out")
    press(page.get_by_role("dialog"), "Sign out")
    expect(shown_name(other_tab)).to_have_text("Sign in")
    assert page.evaluate("localStorage.length") == 0


def test_refusals_are_told_in_the_pages_language(open_page, new_account, start_site):
    site = start_site(registrations_per_day=3)
    new_account("Taken", on=site)
    page = open_page("/?lang=th", on=site)

    def told(name, text):
        page.get_by_label("ชื่อของคุณ").fill(name)
        press(page, "เริ่มเกม")
        expect(page.locator("#problem")).to_contain_text(text)

    told("x" * 41, "ชื่อต้องมีอักขระที่มองเห็นได้ 1 ถึง 40 ตัว")
    told("taken", "ชื่อนี้มีคนใช้แล้ว")
    told("One too many", "คุณส่งคำขอถี่เกินไป ลองใหม่ได้ในอีก 8 ชั่วโมง")
    site.replica.kill()
    told("Too late", "ติดต่อเซิร์ฟเวอร์ไม่ได้")


def test_where_registration_is_closed_a_token_is_the_way_in(open_page, start_site):
    site = start_site(registration="closed")
    with SyncClient(site.server, ADMIN_TOKEN) as operator:
        request = CreatePlayerRequest(name="Student")
        token = operator.call(lambda stubs: stubs.admin.CreatePlayer, request).token
    page = open_page(on=site)
    page.get_by_label("Your name").fill("Student")
    press(page, "Start the game")
    expect(page.locator("#problem")).to_contain_text("Ask its operator for a token")
    page.get_by_role("link", name="I have a token").click()
    sign_in(page, token)
    press(page, "Start the game")
    page.wait_for_url("/games/*", wait_until="commit")
