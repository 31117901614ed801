"""Strangers find each other from the front page."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import play_until

SMALL_PHONE, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}


def test_two_visitors_meet_and_are_taken_to_a_game_with_both_in_it(new_page, snap):
    first, second = new_page(SMALL_PHONE), new_page(SMALL_PHONE)
    first.goto("/")
    first.set_viewport_size(SIDEWAYS)
    expect(first.get_by_role("button", name="Play President")).to_be_in_viewport(ratio=1)
    snap(first, "front-sideways")
    first.set_viewport_size(SMALL_PHONE)
    for button in first.locator(".hero button").all():
        expect(button).to_be_in_viewport(ratio=1)
    snap(first, "front-small")
    first.get_by_role("button", name="Play with anyone: Abroasta").click()
    expect(first.locator("#feed")).to_contain_text("Open table")
    expect(first.locator(".seat")).to_have_count(4)
    snap(first, "anyone-first")
    table = first.url

    second.goto("/")
    expect(second.get_by_text("1 person playing")).to_be_visible()
    second.get_by_role("button", name="Play with anyone: Abroasta").click()
    expect(second).to_have_url(table)
    expect(second.locator("#banners")).to_contain_text("new game")
    snap(second, "anyone-waiting")
    snap(first, "anyone-awaited")
    play_until([first], "#me [data-over]")
    snap(first, "anyone-made-way")
    snap(second, "anyone-made-way-newcomer")

    for page in (first, second):
        expect(page).not_to_have_url(table)
        expect(page.locator("#me [data-started]:not([data-seat=''])")).to_be_attached()
    assert first.url == second.url
    expect(second.locator(".seat", has_text="Guest")).to_have_count(2)
    snap(second, "anyone-together")
    second.goto("/")
    assert_accessible(second)
