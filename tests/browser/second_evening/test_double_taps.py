"""Impatient thumbs on a slow line."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_an_evening import sign_up


def slow_down(page, milliseconds=400):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send(
        "Network.emulateNetworkConditions", conditions | {"latency": milliseconds}
    )


def double_tap(page, name):
    """The second tap comes while the first is on its way, and the browser hangs up on that."""
    page.wait_for_load_state()
    button, posts = page.get_by_role("button", name=name, exact=True), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    with page.expect_event("load"):
        is_busy = button.evaluate(
            "button => { button.click(); setTimeout(() => button.click(), 150);"
            " return button.getAttribute('aria-busy'); }"
        )
    assert (is_busy, len(posts)) == ("true", 2)


def test_a_newcomers_double_tap_deals_one_game(new_page):
    page = new_page()
    page.goto("/")
    slow_down(page)
    double_tap(page, "Play President")
    expect(page).to_have_url(re.compile("/t/"))
    page.goto("/")
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)


def test_an_organiser_does_everything_twice(new_page, snap):
    page = new_page()
    page.goto("/leagues/new/")
    sign_up(page, "impatient")
    page.get_by_label("Name", exact=True).fill("Twice Over")
    slow_down(page)
    double_tap(page, "Start the league")
    expect(page.get_by_text("Your league is ready")).to_be_visible()
    home = page.url

    page.goto(f"{home}nights/")
    page.get_by_label("Day").fill(str(date.today() + timedelta(days=2)))  # noqa: DTZ011
    page.get_by_label("Every week").check()
    double_tap(page, "Plan it")
    page.go_back()
    expect(page.get_by_label("Every week")).to_be_checked()
    page.get_by_role("button", name="Plan it").click()
    expect(page.get_by_role("heading", name="President night")).to_be_visible()
    page.goto(f"{home}nights/")
    expect(page.get_by_role("link", name="Weekly")).to_have_count(5)

    page.goto(f"{home}names/")
    page.get_by_label("Their name").fill("Gus")
    double_tap(page, "Add the member")
    page.goto(f"{home}members/")
    double_tap(page, "Make an invitation link")
    expect(page.locator("code.link")).to_have_count(1)
    page.get_by_label("Manage Gus").click()
    snap(page, "members-manage")
    page.get_by_role("link", name="Ban").click()
    page.get_by_label("Also revoke").check()
    snap(page, "members-ban")
    assert_accessible(page)
    double_tap(page, "Ban them")
    expect(page.get_by_text("Gus is banned")).to_be_visible()
    expect(page.locator("code.link")).to_have_count(0)

    page.goto("/leagues/")
    expect(page.get_by_role("link", name="Twice Over")).to_have_count(1)
