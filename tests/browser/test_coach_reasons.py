"""A hint's reason on a small phone."""

from playwright.sync_api import expect

from tests.browser.tables import open_table, start, take_turn

NARROW = {"width": 360, "height": 640}


def test_a_hint_stays_until_it_is_tapped_or_the_turn_is_over(new_page, snap):
    page = new_page(NARROW)
    page.clock.install()
    open_table(page, "President")
    start(page)
    toast, hint = page.locator("#toast"), page.locator("[data-do=hint]:enabled")

    def ask():
        hint.click()
        expect(toast).to_contain_text("Hint: ")

    ask()
    toast.click()
    expect(toast).to_be_hidden()
    ask()
    take_turn(page)
    expect(toast).to_be_hidden()
    ask()
    snap(page, "hint-with-reason")
    page.clock.fast_forward(20_000)
    expect(toast).to_be_in_viewport(ratio=1)
