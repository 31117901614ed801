"""Learning a game from its guide, and playing a reviewed position again."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.tables import CORNER, open_table, play_until, start, take_turn

SMALL = {"width": 360, "height": 640}
POINTED = "[data-ui-pointed]:not([data-ui-sent]):not([aria-busy])"


def begin(page, game):
    page.goto(f"/rules/{game}/")
    page.get_by_role("button", name="Learn in a minute").click()
    expect(page.locator(POINTED).first).to_be_visible()


def tap_what_is_marked(page):
    target = page.locator(POINTED).first
    if target.get_attribute("data-pile") is None:
        target.click(position=CORNER)
        return
    # A slap that comes at once, where a card has just been, is taken for a stray tap.
    while page.locator(".pile" + POINTED).count():
        target.click(delay=100)


def press_what_is_said(page):
    keys = page.locator(".instruction small").inner_text().split(": ")[1]
    for key in re.split(", (?:then )?", keys):
        page.keyboard.press(key)


def follow(page, act):
    """Until the end, and gives each instruction that was followed."""
    said, ending = [], page.get_by_role("button", name="Play for real")
    while True:
        expect(page.locator(POINTED).or_(ending).first).to_be_visible()
        if ending.count():
            return said
        said.append(page.locator(".instruction").inner_text())
        act(page)


def test_president_is_learnt_by_keyboard(new_page, snap):
    page = new_page(DESKTOP)
    begin(page, "president")
    assert_accessible(page)
    snap(page, "guide-president")
    expect(page.get_by_role("status").filter(has_text="Start low: tap a 4")).to_be_visible()
    page.keyboard.press("4")
    expect(page.locator(POINTED)).to_have_text("Play a 4")
    page.reload()
    expect(page.locator(POINTED)).to_have_attribute("data-card", "4C")
    for words in ("a 4", "a jack", "with a 2", "two 6s", "Tap Pass", "a queen"):
        expect(page.locator(".instruction")).to_contain_text(words)
        press_what_is_said(page)
    expect(page.locator(".instruction")).to_contain_text("you are President")
    snap(page, "guide-president-end")
    page.get_by_role("button", name="Play for real").click()
    expect(page.locator("#hand [data-card]")).to_have_count(7)
    play_until([page], "[data-play]:enabled:not([data-plays=''])")
    expect(page.locator(".tip:visible, .instruction")).to_have_count(0)


def test_abroasta_is_learnt_by_tapping_what_is_marked(new_page, snap):
    page = new_page(SMALL)
    begin(page, "abroasta")
    snap(page, "guide-abroasta")
    said = follow(page, tap_what_is_marked)
    assert "Tap Ready" in said[0]
    assert "thinnest" in said[-1]
    expect(page.locator(".instruction")).to_contain_text("The lowest total wins")
    expect(page.locator("#toast")).to_be_empty()
    snap(page, "guide-abroasta-end")


def pass_if_allowed(page):
    """So badly that the review is sure to find a mistake."""
    button = page.locator("[data-move=pass]:enabled:visible")
    button.click() if button.count() else take_turn(page)


def test_a_mistake_is_played_again_from_the_review(new_page, snap):
    page = new_page(SMALL)
    open_table(page, "President", rounds=1)
    start(page)
    play_until([page], "#afterwards a", pass_if_allowed)
    sheet = page.locator("#afterwards a[href^='/sessions/']").first.get_attribute("href")
    page.goto(f"{sheet}rounds/1/")
    page.get_by_role("button", name="Play from here").first.click()
    expect(page.locator("[data-my-turn]")).to_be_visible()
    hand = page.locator("#hand").inner_html()
    cards = re.findall(r'data-card="(..)"', hand)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#toast")).not_to_be_empty()
    snap(page, "drill")
    play_until([page], "#afterwards .outcome")
    expect(page.locator(".outcome")).to_contain_text(re.compile(r"You came \d.*real round"))
    assert_accessible(page)
    snap(page, "drill-end")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-my-turn]")).to_be_visible()
    assert re.findall(r'data-card="(..)"', page.locator("#hand").inner_html()) == cards
    play_until([page], "#afterwards .outcome")
    page.get_by_role("link", name="Back to the review").click()
    expect(page.get_by_role("button", name="Play from here").first).to_be_visible()
