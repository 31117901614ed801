"""From sign-up to changed standings, with the real worker doing the sums."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.tables import play_until, start
from tests.browser.test_an_evening import sign_up


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def look(page, heading, snap):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    snap(page, "league-" + re.sub(r"\W+", "-", heading))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def found_league(owner):
    owner.goto("/leagues/")
    tab(owner, "Start a league")
    sign_up(owner, "league-owner")
    expect(owner.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    owner.get_by_label("Name", exact=True).fill("Thursday Club")
    owner.get_by_label("Time zone").select_option("UTC")
    owner.get_by_role("button", name="Start the league").click()
    tab(owner, "Settings")
    tab(owner, "Change the rules of President")
    owner.get_by_label("Rounds").fill("1")
    owner.get_by_label("Cards each").fill("3")
    owner.get_by_role("button", name="Save").click()
    tab(owner, "Members")
    owner.get_by_role("button", name="Make an invitation link").click()
    return owner.locator("code.link").inner_text()


def test_friends_join_a_league_play_at_its_table_and_see_the_standings_change(new_page, snap):
    owner, friend = new_page(DESKTOP, timezone_id="Asia/Tokyo"), new_page()
    friend.goto(found_league(owner))
    tab(friend, "sign up")
    sign_up(friend, "league-friend")
    friend.get_by_role("button", name="Join the league").click()
    onlooker = friend.context.new_page()
    onlooker.goto(friend.url)
    expect(onlooker.get_by_text("No results yet")).to_be_visible()

    tab(owner, "Nights")
    now = datetime.now(UTC).replace(second=0, microsecond=0)
    owner.get_by_label("Day").fill(f"{now:%Y-%m-%d}")
    owner.get_by_label("Time").fill(f"{now:%H:%M}")
    owner.get_by_role("button", name="Plan it").click()
    in_tokyo = now.astimezone(ZoneInfo("Asia/Tokyo"))
    expect(owner.locator("time")).to_contain_text(f"{in_tokyo:%H:%M}")

    tab(owner, "Home")
    owner.get_by_role("button", name="Open President").click()
    friend.get_by_role("button", name="Join", exact=True).click()
    expect(owner.locator("#waiting-roster")).to_contain_text("league-friend")
    start(owner, friend)
    play_until([owner, friend], "#me [data-over]")

    standings = onlooker.get_by_role("group", name="Standings")
    expect(standings.locator("tbody tr")).to_have_count(2)
    assert sum(map(float, standings.locator("td strong").all_inner_texts())) == 10

    tab(onlooker, "Dashboards")
    look(onlooker, "Who led the points race?", snap)
    tab(onlooker, "Hierarchy")
    look(onlooker, "Who holds which title?", snap)
    tab(onlooker, "Rivals")
    look(onlooker, "Who beats whom?", snap)
    tab(onlooker, "league-owner")
    look(onlooker, "How is it going?", snap)
    expect(onlooker.get_by_text("of 1 session")).to_be_visible()
    assert_accessible(onlooker)

    tab(friend, "Stats and replay")
    look(friend, "Who rose, and who fell?", snap)
    expect(friend.get_by_role("group", name="Round 1")).to_contain_text("Tricks won")
    friend.get_by_role("link", name="Replay round 1").click()
    expect(friend.locator(".hands .card")).to_have_count(12)
    friend.get_by_role("button", name="Next").click()
    expect(friend.locator(".told")).to_contain_text("plays")
    friend.get_by_role("button", name="Play", exact=True).click()
    expect(friend.get_by_text(re.compile(r"^\s*([4-9]|\d\d) of \d+\s*$"))).to_be_visible()
