"""A round under each preset and its review, and an exchange between people."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.president.presets import PRESETS
from tests.browser.accessibility import assert_accessible
from tests.browser.tables import CORNER, accept_invitation, open_table, play_until, start

NARROW = {"width": 360, "height": 640}
IN_FORCE = {
    "classic": "",
    "full-deck": "House rules: Card exchange",
    "party": "House rules: Four clears · Equal cards skip",
    "daifugo": re.compile("Jokers.*Revolution"),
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


def test_a_look_at_the_presets_does_not_lose_our_own_rules(new_page):
    page = new_page(NARROW)
    open_table(page, "President")
    change_rules(page, ["Our own", "Jokers", "The lowest card leads"])
    rules = page.locator("#waiting-rules")
    for preset, line in [("Party", "Four clears"), ("Daifugō", "Revolution")]:
        page.get_by_label(preset, exact=True).check()
        expect(rules).to_contain_text(line)
    page.get_by_label("Our own", exact=True).check()
    expect(rules.locator("strong")).to_have_text(["Jokers.", "The lowest card leads."])


def test_our_own_starts_from_the_preset_and_hides_what_would_do_nothing(new_page):
    page = new_page(NARROW)
    open_table(page, "President")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Daifugō", exact=True).check()
    page.get_by_label("Our own", exact=True).check()
    expect(page.get_by_label("The last chair leads")).to_be_checked()
    expect(page.get_by_label("Cards each")).to_be_hidden()
    of_jokers = page.locator("#setup").get_by_text("Jokers are the best cards")
    expect(of_jokers).to_be_visible()
    page.get_by_label("Jokers", exact=True).uncheck()
    expect(of_jokers).to_be_hidden()
    page.get_by_label("The lowest go back").check()
    page.get_by_label("Card exchange").uncheck()
    expect(page.get_by_label("The lowest go back")).to_be_hidden()
    page.get_by_label("Equal cards skip").check()
    expect(page.get_by_label("Equal cards play")).to_be_hidden()

    rules = page.locator("#waiting-rules")
    expect(rules).to_contain_text("Equal cards skip")
    expect(rules).to_contain_text("The last chair leads")
    expect(rules).not_to_contain_text(re.compile("Jokers|exchange|A single 2"))
    assert_accessible(page)


def test_written_rules_are_saved_as_they_are_typed_and_open_the_next_table(new_page):
    page = new_page(NARROW)
    open_table(page, "President")
    page.get_by_text("Change the rules").click()
    page.get_by_text("Two decks, drinks and written rules").click()
    written, rules = page.get_by_label("Written rules"), page.locator("#waiting-rules")
    written.fill("No <b>names</b>\n")
    expect(rules).to_contain_text("Our rule: No <b>names</b>")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.locator("#waiting-roster [data-level=steady]").dispatch_event("click")
    expect(page.locator("#waiting-roster")).to_contain_text("Steady bot")
    page.keyboard.type("Left hands")
    expect(written).to_have_value("No <b>names</b>\nLeft hands")
    page.get_by_label("Family-friendly").check()
    expect(page.get_by_text("Two decks, forfeits and written rules")).to_be_visible()
    page.get_by_label("Party", exact=True).check()
    expect(rules).to_contain_text("Four clears")

    open_table(page, "President", name="")
    expect(rules).to_contain_text("Our rule: Left hands")
    expect(page.get_by_role("button", name="My last rules", pressed=True)).to_be_in_viewport()
    page.get_by_role("button", name="Classic").click()
    expect(rules).not_to_contain_text(re.compile("Four clears|Our rule"))
    page.get_by_role("button", name="My last rules", pressed=False).click()
    start(page)
    expect(page.locator("#in-force")).to_contain_text("Four clears")
    expect(page.locator("#recalled")).to_be_hidden()
