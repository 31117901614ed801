"""A round under each preset and its review, and an exchange between people."""

import pytest
from playwright.sync_api import expect

from games.rules.president.presets import PRESETS
from tests.browser.tables import CORNER, accept_invitation, open_table, play_until, start

IN_FORCE = {
    "classic": "",
    "full-deck": "House rules: Card exchange",
    "party": "House rules: Four clears · Equal cards skip",
}


def change_rules(page, ticked, **typed):
    page.get_by_text("Change the rules").click()
    for label in ticked:
        page.get_by_label(label, exact=True).check()
    for field, value in typed.items():
        page.locator(f".options [name={field}]").fill(value)
    page.locator(".options").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()


@pytest.mark.parametrize("key", PRESETS)
def test_a_round_is_played_under_each_preset_and_then_reviewed(new_page, snap, key):
    page = new_page()
    open_table(page, "President")
    change_rules(page, [PRESETS[key].name], rounds="1")
    for level in ("steady", "expert"):
        page.locator(f"#waiting-roster [data-level={level}]").click()
        expect(page.locator("#waiting-roster")).to_contain_text(f"{level.title()} bot")
    start(page)
    expect(page.locator("#in-force")).to_have_text(IN_FORCE[key])

    page.locator("[data-do=hint]:enabled").click()
    expect(page.locator("#toast")).to_contain_text("Hint: ")
    snap(page, f"{key}-hint")
    play_until([page], ".hierarchy")

    page.get_by_role("link", name="Stats and replay").click()
    page.get_by_role("link", name="Replay round 1").click()
    expect(page.locator("#review tbody tr")).to_have_count(4)
    page.locator("#review").scroll_into_view_if_needed()
    snap(page, f"{key}-review")


def test_four_people_exchange_cards(new_page, snap):
    host = new_page()
    link = open_table(host, "President")
    expect(host.get_by_label("Card exchange")).to_be_hidden()
    change_rules(host, ["Our own", "Card exchange"], hand_size="3")
    snap(host, "own-rules")
    pages = [host, *(accept_invitation(new_page(), link, n) for n in ("East", "South", "West"))]
    start(*pages)
    play_until(pages, "#swap p")

    chairs = (host.locator(f".seat[data-chair='{chair}']") for chair in range(4))
    president, vice, _, last = (pages[int(chair.get_attribute("data-seat"))] for chair in chairs)
    president.get_by_role("button", name="Give back").click()
    expect(president.locator("#toast")).to_have_text("Choose two cards to give back.")
    for page, owed in [(president, 2), (vice, 1)]:
        expect(page.locator("#hand [data-card]")).to_have_count(3 + owed)
        for card in page.locator("#hand [data-card]").all()[:owed]:
            card.click(position=CORNER)
        snap(page, f"give-{owed}")
        page.get_by_role("button", name="Give back").click()
    expect(last.locator("#swap")).to_contain_text("You got back")
    expect(last.locator("#hand [data-card]")).to_have_count(3)
    expect(president.locator("[data-play]")).to_be_enabled()
    snap(last, "got-back")
