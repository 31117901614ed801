"""What comes and goes at a table never lies over something that is still wanted."""

from playwright.sync_api import expect

from tests.browser.geometry import faults, faults_on_each_screen
from tests.browser.tables import accept_invitation, open_table, play_until, start
from tests.browser.test_coach import pass_if_allowed
from tests.browser.test_layout import PRESIDENT, hold_on

OLD_PHONE = {"width": 320, "height": 568}
ROWS_IN_EACH_HAND = """hands => hands.map(
  (hand) => new Set([...hand.children].map((card) => card.offsetTop)).size,
)"""
FILL_TO_THREE = """awards => {
  while (awards.children.length < 3) awards.append(awards.firstElementChild.cloneNode(true));
}"""


def test_the_way_on_covers_no_award_and_the_replays_advice_no_hand(new_page, snap):
    page = new_page(OLD_PHONE)
    open_table(page, "President", rounds=1)
    start(page)
    play_until([page], "#afterwards a", pass_if_allowed)
    expect(page.locator(".awards li").first).to_be_visible()
    snap(page, "ending-old-phone")
    page.locator(".awards").evaluate(FILL_TO_THREE)
    assert faults_on_each_screen(page, ".podium, .awards li, #afterwards .button") == {}

    sheet = page.locator("#afterwards a[href^='/sessions/']").first.get_attribute("href")
    page.goto(f"{sheet}rounds/1/")
    assert page.locator(".hands .open").evaluate_all(ROWS_IN_EACH_HAND) == [1] * 4
    page.locator(".lessons a").first.click()
    expect(page.locator(".missed")).to_be_visible()
    page.locator(".board").evaluate("board => board.scrollIntoView()")
    snap(page, "advice-old-phone")
    assert not [each for each in faults(page, ".missed, .hands .open") if "overlaps" in each]
    page.get_by_role("link", name="A better move").click()
    expect(page.locator(".missed")).to_be_in_viewport(ratio=0.99)


def test_a_hint_leaves_a_banner_in_sight(new_page, snap):
    page = new_page(OLD_PHONE)
    open_table(page, "President")
    start(page)
    play_until([page], "[data-play]:enabled:not([data-plays=''])")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#toast")).to_contain_text("Hint: ")
    hold_on(page)
    snap(page, "hint-old-phone")
    assert faults(page, f"#toast, {PRESIDENT}") == []
    assert faults_on_each_screen(page, "#toast, .banner, .game .button, #hand button") == {}


def test_a_refusal_goes_with_the_next_move(new_page):
    north = new_page(OLD_PHONE)
    east = accept_invitation(new_page(), open_table(north, "Abroasta"), "East")
    start(north, east)
    play_until([north, east], "[data-phase=slap]")
    first, second = (north, east) if north.locator("[data-my-turn]").count() else (east, north)
    play_until([first], ".pile.taken")
    expect(second.locator(".pile.taken")).to_be_visible()
    second.locator(".pile.taken").dispatch_event("click")
    expect(second.locator("#toast")).to_contain_text("Slap another!")
    second.locator(".pile:not(.taken)").first.dispatch_event("click")
    assert second.locator("#toast").text_content() == ""
