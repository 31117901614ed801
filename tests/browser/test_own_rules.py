"""A group's written rules, a social, and the rule that a lasting President adds."""

from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.tables import open_table, play_until, start, take_turn

LEADS_A_THREE_AND_WINS_THREE_ROUNDS = "60"


def test_a_social_is_called_and_a_president_of_three_rounds_adds_a_rule(new_page, snap, deal_from):
    deal_from(LEADS_A_THREE_AND_WINS_THREE_ROUNDS)
    page = new_page()
    open_table(page, "President")
    page.get_by_text("Change the rules").click()
    page.locator(".rule-extras summary").click()
    page.locator(".options [name=hand_size]").fill("3")
    page.locator(".options [name=social]").select_option("3")
    page.locator(".options [name=own_rules]").fill("No <b>first</b> names")
    page.locator(".options").get_by_role("button", name="Save").click()
    expect(page.locator("#waiting-rules")).to_contain_text("No <b>first</b> names")
    start(page)

    take_turn(page)
    expect(page.locator("#toast")).to_have_text("House rule: take a drink!")
    snap(page, "social")
    play_until([page], ".banner.offer")
    snap(page, "a-rule-is-earned")

    sheet, menu = page.locator("#new-rule"), page.locator("#menu")
    page.locator(".offer").get_by_role("button", name="Add a rule").click()
    sheet.get_by_label("Your rule").fill("x" * 121)
    sheet.get_by_role("button", name="Add it").click()
    expect(sheet.get_by_role("alert")).to_have_text("Keep each rule to 120 characters.")
    snap(page, "a-rule-too-long")
    sheet.get_by_role("button", name="Not now").click()
    expect(page.locator(".offer")).to_be_hidden()

    page.locator("[data-open=menu]").click()
    menu.get_by_text("The rules in force").click()
    menu.get_by_role("button", name="Add a rule").click()
    expect(sheet.get_by_label("Your rule")).to_have_value("x" * 121)
    sheet.get_by_label("Your rule").fill("Cards are held in the left hand")
    sheet.get_by_label("Your rule").press("Enter")
    expect(sheet).to_be_hidden()
    expect(page.locator("#toast")).to_contain_text("Cards are held in the left hand")
    snap(page, "a-rule-is-added")

    television = new_page(DESKTOP)
    television.clock.install()
    television.goto(f"{page.url}screen/")
    expect(television.locator("#reminder")).to_have_text("Our rule: No <b>first</b> names")
    television.clock.fast_forward(15_000)
    expect(television.locator("#reminder")).to_contain_text("Cards are held in the left hand")
    snap(television, "a-rule-on-the-television")
    television.close()

    page.locator("[data-open=menu]").click()
    expect(menu.locator(".added-rules")).to_contain_text("Added by North")
    snap(page, "added-rules")
    page.once("dialog", lambda question: question.accept())
    menu.get_by_role("button", name="Strike out").click()
    expect(menu.locator(".added-rules li")).to_have_count(0)
    expect(menu.get_by_role("button", name="Add a rule")).to_be_visible()
