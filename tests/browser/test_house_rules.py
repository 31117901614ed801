"""A round under each preset and its review, and an exchange between people."""

import pytest
from playwright.sync_api import expect

from games.rules.president.presets import PRESETS


def open_table(page, preset):
    page.goto("/tables/new/")
    page.get_by_label("name").fill("North")
    page.get_by_role("button", name="Open the table").click()
    page.get_by_text("Change the rules").click()
    page.get_by_label(preset, exact=True).check()


def save_rules(page):
    page.get_by_role("button", name="Save").first.click()
    expect(page.get_by_text("Saved.")).to_be_visible()


def take_turn(page):
    """Plays the lowest legal card, or passes."""
    moment = page.locator("#clock i").get_attribute("data-moment")
    if plays := page.locator("[data-play]").get_attribute("data-plays"):
        card = page.locator(f"#hand [data-card^='{plays[0]}']").first
        card.click(position={"x": 8, "y": 12})
    page.locator("[data-play]").click()
    expect(page.locator("#clock i")).not_to_have_attribute("data-moment", moment)


@pytest.mark.parametrize("key", PRESETS)
def test_a_round_is_played_under_each_preset_and_then_reviewed(new_page, snap, key):
    page = new_page()
    open_table(page, PRESETS[key].name)
    page.get_by_label("Rounds").fill("1")
    snap(page, f"{key}-form")
    save_rules(page)
    for level in ("steady", "expert"):
        page.locator(f"#waiting-roster [data-level={level}]").click()
    page.locator("[data-do=start]").click()

    page.locator("[data-do=hint]:enabled").click()
    expect(page.locator("#toast")).to_contain_text("Hint: ")
    snap(page, f"{key}-hint")
    names = {"classic": "", "full-deck": "Card exchange", "party": "Four clears · Equal cards skip"}
    expect(page.locator("#in-force")).to_have_text(names[key])
    page.reload()
    while not page.wait_for_selector(".hierarchy, [data-play]:enabled").evaluate(
        "element => element.matches('.hierarchy')"
    ):
        take_turn(page)

    page.get_by_role("link", name="Stats and replay").click()
    page.get_by_role("link", name="Replay round 1").click()
    expect(page.locator("#review tbody tr")).to_have_count(4)
    page.locator("#review").scroll_into_view_if_needed()
    snap(page, f"{key}-review")


def test_four_people_exchange_cards(new_page, snap):
    pages = [new_page() for _ in range(4)]
    host = pages[0]
    open_table(host, "Our own")
    host.get_by_label("Card exchange").check()
    host.get_by_label("Cards each").fill("3")
    snap(host, "own-form")
    save_rules(host)
    for page, name in zip(pages[1:], ["East", "South", "West"], strict=True):
        page.goto(host.url)
        page.get_by_label("name").fill(name)
        page.get_by_label("name").press("Enter")
        expect(host.locator("#waiting-roster")).to_contain_text(name)
    host.locator("[data-do=start]").click()
    expect(host.locator("#hand [data-card]")).to_have_count(3)

    def page_of(selector):
        """The page of whoever the host's table shows there."""
        seat = host.locator(selector).get_attribute("data-seat")
        return pages[int(seat)]

    while not host.wait_for_selector(".hierarchy, #trick:not(:has(.won)) .caption").evaluate(
        "element => element.matches('.hierarchy')"
    ):
        moment = host.locator("#clock i").get_attribute("data-moment")
        page = page_of(".seat.to-act")
        expect(page.locator("[data-play]")).to_be_enabled()
        take_turn(page)
        expect(host.locator("#clock i")).not_to_have_attribute("data-moment", moment)

    president, vice, _, last = (page_of(f".seat[data-chair='{chair}']") for chair in range(4))
    last.get_by_role("button", name="Deal", exact=True).click()
    president.get_by_role("button", name="Give back").click()
    expect(president.locator("#toast")).to_have_text("Choose two cards to give back.")
    for page, owed in [(president, 2), (vice, 1)]:
        expect(page.locator("#hand [data-card]")).to_have_count(3 + owed)
        for card in page.locator("#hand [data-card]").all()[:owed]:
            card.click(position={"x": 8, "y": 12})
        snap(page, f"give-{owed}")
        page.get_by_role("button", name="Give back").click()
    expect(last.locator("#swap")).to_contain_text("You got back")
    expect(last.locator("#hand [data-card]")).to_have_count(3)
    expect(president.locator("[data-play]")).to_be_enabled()
    snap(last, "got-back")
