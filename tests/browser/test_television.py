"""A television with a remote control, and the phone that tells it what to show."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible

SMALLEST, LARGEST = {"width": 960, "height": 540}, {"width": 1920, "height": 1080}
SEED = """
import json
from uuid import uuid4
from django.test import Client
from accounts.models import Player
from games.tables import open_table
from tests.browser.score_sheets import every_kind_of_sheet
from tests.leagues.evenings import found

ann, bob = (Player.objects.create(username=uuid4().hex, display_name=n) for n in ("Ann", "Bob"))
club, phone = found(ann, bob, name="The Lounge").club, Client()
phone.force_login(ann)
sheets = every_kind_of_sheet(club, ann)
table = open_table("president", ann, club=club, others=[bob])
friendly = open_table("abroasta", bob)
print(json.dumps([phone.session.session_key, table.code, friendly.code, sheets]))
"""
# What sticks out of the screen or out of its row, and names that are cut short.
MISFITS = """() => {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isOut = (inner, outer) => inner.left < outer.left - 1 || inner.top < outer.top - 1
    || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
  const box = (element) => element.getBoundingClientRect();
  const outOf = (selector, frame) => [...document.querySelectorAll(selector)]
    .filter((each) => isOut(box(each), frame(each)));
  return [
    ...outOf("#sheet > :not([hidden]), header > *, footer > *", () => screen),
    ...outOf(".board li, .podium p", (each) => box(each.closest(".middle"))),
    ...outOf(".board li > *", (each) => box(each.parentElement)),
    ...[...document.querySelectorAll("h1, h1 bdi, .board .name")]
      .filter((each) => each.scrollWidth > each.clientWidth + 1),
  ].map((each) => each.outerHTML.replace(/\\s+/g, " ").slice(0, 120));
}"""
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".board .name")]
  .map((name) => parseFloat(getComputedStyle(name).fontSize))) / innerHeight"""


@pytest.fixture(scope="module")
def evening(server):
    names = ("cookie", "private_code", "friendly_code", "sheets")
    seeded = json.loads(server.run("shell", "--no-imports", "-c", SEED))
    return dict(zip(names, seeded, strict=True))


@pytest.fixture
def as_member(new_page, server, evening):
    def as_member(*arguments):
        page = new_page(*arguments)
        cookie = {"name": "sessionid", "value": evening["cookie"], "url": server.url}
        page.context.add_cookies([cookie])
        return page

    return as_member


def steer_to(television, control):
    """With the down arrow alone, after which the control must be in sight and ringed."""
    television.wait_for_load_state()
    for _ in range(5):
        if control.evaluate("control => control === document.activeElement"):
            break
        television.keyboard.press("ArrowDown")
    expect(control).to_be_focused()
    expect(control).to_be_in_viewport(ratio=1)
    expect(control).to_have_css("outline-style", "solid")


def choose(television, words):
    steer_to(television, television.locator("main, aside").locator(".button", has_text=words))
    television.keyboard.press("Enter")


def code_on(television):
    return television.locator("[data-television-code]").inner_text()


def test_a_tables_code_puts_it_on_the_screen_with_no_name(new_page, evening, snap):
    television = new_page(SMALLEST)
    television.goto("/join/")
    steer_to(television, television.get_by_label("Table code"))
    television.keyboard.type(evening["friendly_code"].lower())
    snap(television, "television-join")
    assert_accessible(television)
    television.keyboard.press("Enter")
    expect(television.get_by_role("heading", name="Come and play")).to_be_visible()
    expect(television.locator("main").get_by_text("Show on this screen")).to_be_in_viewport()
    choose(television, "Show on this screen")
    expect(television.locator("#stage")).to_contain_text("Bob")
    assert television.url.endswith("/screen/")


def test_a_member_pairs_moves_and_stops_a_television(new_page, as_member, evening, snap):
    television, phone = new_page(SMALLEST), as_member()
    television.goto("/join/")
    choose(television, "Show on this screen")
    code = code_on(television)
    expect(television.get_by_role("link", name="Enter a table’s code")).to_be_in_viewport(ratio=1)
    snap(television, "television-code")
    assert_accessible(television)

    phone.goto("/join/")
    phone.get_by_label("Table code").fill(code)
    phone.get_by_role("button", name="Join").click()
    phone.get_by_label(evening["private_code"]).check()
    snap(phone, "television-choosing")
    assert_accessible(phone)
    phone.get_by_role("button", name="Show it").click()
    expect(television.locator("#stage")).to_contain_text("Bob")
    snap(television, "television-table")

    switched_on_again = television.context.new_page()
    television.close()
    television = switched_on_again
    television.goto("/tv/")
    expect(television.locator("#stage")).to_contain_text("Bob")

    sheet = f"/sheets/{evening['sheets']['president-4-playing'][0]}/"
    phone.goto(sheet)
    phone.get_by_role("link", name="Show on a television").click()
    snap(phone, "television-list")
    assert_accessible(phone)
    phone.get_by_role("button", name="Show this game instead").click()
    expect(television.get_by_role("heading", name="Round 7")).to_be_visible()
    phone.get_by_role("link", name="Back to the game").click()
    for number in range(3):
        phone.locator(".picker button").nth(number).click()
    phone.get_by_role("button", name="Save round 7").click()
    expect(television.get_by_role("heading", name="Round 8")).to_be_visible()
    assert_accessible(television)

    phone.goto("/televisions/")
    phone.get_by_role("button", name="Stop showing").click()
    phone.get_by_label("The code on the television").fill(code_on(television))
    phone.get_by_label(evening["private_code"]).check()
    phone.get_by_role("button", name="Show it").click()
    expect(television.locator("#stage")).to_contain_text("Bob")
    choose(television, "Stop showing")
    assert code_on(television) != code


def test_a_list_that_is_open_shows_a_new_television_and_changes_its_language(
    new_page, as_member, evening, snap
):
    television, phone, other_phone = new_page(SMALLEST, locale="es"), as_member(), as_member()
    sheet = evening["sheets"]["president-4-playing"][0]
    phone.goto("/televisions/")
    television.goto("/tv/")
    expect(television.locator("html")).to_have_attribute("lang", "es")
    other_phone.goto(f"/t/{evening['private_code']}/televisions/")
    other_phone.get_by_label("The code on the television").fill(code_on(television))
    other_phone.get_by_role("button", name="Show it").click()
    expect(television.locator("html")).to_have_attribute("lang", "en-gb")

    phone.get_by_text("Its language: English").click()
    snap(phone, "television-language")
    assert_accessible(phone)
    with television.expect_websocket(lambda socket: socket.url.endswith("/paired/?language=de")):
        phone.get_by_role("button", name="Deutsch").click()
    expect(phone.get_by_role("button", name="Deutsch")).to_be_hidden()
    expect(television.locator("#stage")).to_contain_text("Bob")

    other_phone.goto(f"/sheets/{sheet}/televisions/")
    other_phone.get_by_role("button", name="Show this game instead").click()
    expect(television.locator(".board")).to_be_visible()
    expect(phone.locator(".televisions")).to_contain_text("scored by Ann")
    phone.get_by_text("Its language: Deutsch").click()
    phone.get_by_role("button", name="日本語").click()
    expect(phone.get_by_role("button", name="日本語")).to_be_hidden()
    expect(television.locator("html")).to_have_attribute("lang", "ja")
    snap(television, "television-japanese")
    phone.get_by_role("button", name="Stop showing").click()
    expect(television.locator("html")).to_have_attribute("lang", "es")
    expect(other_phone.locator(".televisions")).to_have_count(0)


def test_every_row_of_a_score_sheet_fits(as_member, evening, snap):
    television = as_member(SMALLEST)
    misfits = {}
    for name, (pk, players) in evening["sheets"].items():
        television.goto(f"/sheets/{pk}/screen/")
        expect(television.locator(".board li .portrait")).to_have_count(players)
        if name.endswith(("won", "tied")):
            expect(television.locator("h1")).to_contain_text("win")
        for size in (LARGEST, SMALLEST):
            television.set_viewport_size(size)
            if found := television.evaluate(MISFITS):
                misfits[name, size["width"]] = found[:3]
            assert players > 16 or television.evaluate(SMALLEST_NAME) > 1 / 30
        snap(television, f"television-{name}")
    assert misfits == {}
    assert_accessible(television)
