"""From a total to its results, each dated by the reader's own clock."""

from datetime import timedelta

from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.accessibility import assert_accessible
from tests.leagues.evenings import MONDAY, found, played

PASSWORD = "five nights running"


def play_a_week():
    """Run on the server's data. Each session starts at 19:00 UTC, which is tomorrow in Tokyo."""
    ann, bob, cat = (
        Player.objects.create_user(f"tracing-{name}", password=PASSWORD, display_name=name)
        for name in ("Ann", "Bob", "Cat")
    )
    league = found(ann, bob, cat, name="Five Nights")
    league.seasons.update(renews=False)
    orders = [[bob, ann, cat], [ann, bob, cat], [cat, ann, bob], [ann, cat, bob], [ann, "Bot"]]
    for days, order in enumerate(orders):
        played(league, order, at=MONDAY + timedelta(days=days))


def test_a_total_is_traced_to_results_dated_in_the_readers_zone(server, new_page, snap):
    server.run("shell", "--command", f"from {__name__} import play_a_week; play_a_week()")
    page = new_page(timezone_id="Asia/Tokyo")
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("tracing-Ann")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    latest = page.get_by_role("listitem").filter(has_text="Too few members to count")
    expect(latest).to_contain_text("8 Mar 2025, 04:00")

    page.get_by_role("link", name="Open Five Nights").click()
    page.get_by_role("link", name="25.00").click()
    expect(page.get_by_role("link", name="Dropped")).to_contain_text("6 Mar 2025")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    snap(page, "tracing-a-total")
