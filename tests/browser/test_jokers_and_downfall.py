"""A President picks twins and a wild joker by tapping, and then falls."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.crowds import Crowd, open_tables
from tests.browser.geometry import faults_on_each_screen
from tests.browser.tables import CORNER

SMALL_PHONE = {"width": 360, "height": 640}
RULES = {
    "decks": 2,
    "jokers": True,
    "downfall": True,
    "exchange": True,
    "return_lowest": True,
    "eight_clears": True,
    "social": "8",
    "first_lead": "last_chair",
    "rounds": 2,
}
NAMES = "cards => cards.map((card) => card.dataset.card).join(' ')"
HINT = """(cards) => document.dispatchEvent(
  new CustomEvent("signal:hint", { detail: { cards, text: "" } }),
)"""
# A cry is gone in two seconds, which a busy machine could miss.
KEEP_CRIES = """() => {
  const splash = document.querySelector("#splash");
  const keep = () => splash.textContent && (window.cry = splash.textContent);
  new MutationObserver(keep).observe(splash, { childList: true });
}"""


def cards(page, which=""):
    return page.locator(f"#hand [data-card]{which}").evaluate_all(NAMES)


def picked(page):
    return cards(page, "[aria-pressed=true]")


def tap(page, *keys):
    """Returns the cards that are then picked, and what the main button says."""
    for key in keys:
        page.locator(f'#hand [data-key="{key}"]').click(position=CORNER)
    return picked(page), page.locator("[data-main]").inner_text()


def give_the_lowest_back(page, snap):
    assert cards(page) == "3S 7S 7H 8C 9S 9H AH AH XR"
    assert (picked(page), cards(page, ":not([data-ui-dimmed])")) == ("3S 7S", "3S 7S 7H")
    assert tap(page, "AH") == ("3S 7S", "Give back")
    expect(page.locator(".prompt")).to_have_text("House rule: the lowest go back.")
    assert tap(page, "7H") == ("3S 7H", "Give back")
    snap(page, "lowest-go-back")
    page.get_by_role("button", name="Give back").click()


def answer_a_pair(page, snap):
    expect(page.locator("[data-play]")).to_have_text("Pick a card")
    assert cards(page, "[data-ui-dimmed]") == ""
    assert tap(page, "7S") == ("7S", "Pick a joker too")
    page.locator("[data-play]").click()
    expect(page.locator("#hand [data-ui-sent]")).to_have_count(0)
    snap(page, "joker-wanted")
    assert tap(page, "XR") == ("7S XR", "Play two 7s")
    assert tap(page, "9H") == ("9S 9H", "Play two 9s")
    assert tap(page, "9H", "XR") == ("XR", "Play a joker")
    assert tap(page, "9H") == ("9H XR", "Play two 9s")
    assert tap(page, "XR") == ("9S 9H", "Play two 9s")
    for key, then in [("a", "AH AH"), ("x", "AH XR"), ("*", "AH AH"), ("a", "")]:
        page.keyboard.press(key)
        assert picked(page) == then
    # The server hints only for someone who is alone with bots.
    for hinted in ("AH AH", "AH XR", ""):
        page.evaluate(HINT, hinted)
        assert picked(page) == hinted
    assert tap(page, "AH", "XR") == ("AH XR", "Play two aces")
    snap(page, "joker-picked")
    kept = page.locator("#hand [data-key=AH2]").element_handle()
    page.locator("[data-play]").click()
    expect(page.locator("#hand [data-card]")).to_have_count(5)
    assert (cards(page), picked(page)) == ("7S 8C 9S 9H AH", "")
    assert kept.evaluate("card => card.isConnected")


def pass_by_key(page):
    expect(page.locator("[data-move=pass]")).to_be_enabled()
    page.keyboard.press("p")


def test_a_round_with_jokers_and_the_downfall(server, new_page, deal_from, snap):
    deal_from("38967")
    with Crowd(server, new_page, *open_tables(server, ours=(4, RULES))["ours"]) as crowd:
        crowd.start()
        president = crowd.play_to("actions", 'data-give="2"')
        page = crowd.page_of(president, SMALL_PHONE)
        page.evaluate(KEEP_CRIES)
        give_the_lowest_back(page, snap)
        crowd.follow(president)
        crowd.play_to("caption", "leads")
        expect(page.locator(".caption")).to_contain_text("leads from the last chair")

        crowd.play_to("caption", "Needs two cards")
        answer_a_pair(page, snap)
        crowd.follow(president)
        expect(page.locator("#feed")).to_contain_text("plays two aces (one wild).")

        crowd.play_until(
            lambda: not crowd.screens[president].hand,
            instead={president: lambda: pass_by_key(page)},
        )
        expect(page.locator(".prompt")).to_contain_text("you fall. Your cards are thrown in.")
        snap(page, "downfall")
        assert page.evaluate("cry.split(' \\n')") == ["8 clears!", "Downfall!", "Social!"]
        expect(page.locator(".seat[data-ui-mine][data-ui-fallen] .said")).to_have_text("Fallen")
        assert faults_on_each_screen(page, ".seat, .prompt, .game .button") == {}
        assert_accessible(page)
        snap(page, "fallen")

        crowd.play_until(lambda: crowd.screens[president].over)
        session = page.get_by_role("link", name="Stats and replay").get_attribute("href")
    page.goto(f"{session}rounds/2/")
    page.get_by_role("link", name="falls from President").click()
    expect(page.locator(".thrown-in + .open .card")).to_have_count(5)
    snap(page, "downfall-replay")
