"""Two visitors play the daily deal, on a server whose worker plays the expert."""

from datetime import timedelta
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from games.daily.days import today
from games.models import DealSet
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.geometry import faults_on_each_screen
from tests.browser.tables import play_until, take_turn
from tests.browser.test_looking_back_in_small_spaces import FAULTS
from tests.server import Server

DEALS = range(1, 6)


def seed_the_day():
    """In the server's shell. Tomorrow too, in case it is nearly midnight."""
    for day in (today(), today() + timedelta(days=1)):
        DealSet.objects.create(day=day, seed="the same at every run")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the seeded one, which would put other deals in place of the day's."""
    with Server(tmp_path_factory.mktemp("daily"), CARDNIGHT_PACE="0.02") as server:
        command = f"from {__name__} import seed_the_day; seed_the_day()"
        server.run("shell", "--no-imports", "--command", command)
        yield server
    assert "Traceback" not in server.log.read_text()


def pass_if_allowed(page):
    passing = page.locator("[data-move=pass]:enabled:visible")
    passing.click() if passing.count() else take_turn(page)


def record_behind(page, link):
    return page.request.get(f"{link.get_attribute('href')}record.json").json()


def places_in(record):
    """Of the first seat, from the cards alone: the order in which hands were emptied."""
    places = []
    for event in record["events"]:
        if event["type"] == "deal":
            held, out = [len(hand) for hand in event["hands"]], 0
            places.append(4)
        elif event["type"] == "play":
            held[event["seat"]] -= len(event["cards"])
            if not held[event["seat"]]:
                out += 1
                if event["seat"] == 0:
                    places[-1] = out
    return places


def percent(mine, *others):
    halves = sum((a < b) + (a <= b) for other in others for a, b in zip(mine, other, strict=True))
    return f"{float(Fraction(100 * halves, 2 * len(DEALS) * len(others))):.1f}%"


def hand_of(page):
    expect(page.locator("#hand [data-card]")).to_have_count(7)
    return page.locator("#hand [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def finish(page, turn, snap):
    play_until([page], "#me [data-over]", turn)
    expect(page.get_by_role("link", name="See your score")).to_be_visible()
    snap(page, f"daily-ending-{turn.__name__}")
    page.get_by_role("link", name="See your score").click()


def test_two_visitors_play_differently_and_get_the_percentages_worked_out_here(new_page, snap):
    keen, shy = new_page(), new_page(DESKTOP)
    keen.goto("/")
    shy.goto("/daily/")
    snap(keen, "daily-front")
    snap(shy, "daily-before")
    for page in (keen, shy):
        page.get_by_role("button", name="Play today’s deals").click()
    assert hand_of(keen) == hand_of(shy)
    expect(keen.locator("#status")).to_contain_text("Deal 1 of 5")
    expect(keen.locator(".tip:visible")).to_contain_text("Tap a card")
    assert faults_on_each_screen(keen, ".tip, #status, .game .button, #hand button") == {}
    snap(keen, "daily-tip")
    expect(keen.get_by_role("button", name="Hint")).to_have_count(0)

    take_turn(keen)
    expect(keen.locator("#hand [data-card]")).to_have_count(6)
    table = keen.url
    keen.goto("/")
    keen.get_by_role("button", name="Carry on with your deals").click()
    expect(keen).to_have_url(table)
    expect(keen.locator("#hand [data-card]")).to_have_count(6)
    finish(keen, take_turn, snap)
    expect(keen.get_by_text("Streak: 1 day")).to_be_visible()
    expert = keen.locator("tbody").get_by_role("link", name="The expert")
    expect(expert).to_be_visible(timeout=60_000)
    own = keen.locator(".mine th a")
    assert shy.request.get(f"{own.get_attribute('href')}record.json").status == 403
    records = [record_behind(keen, own), record_behind(keen, expert)]
    keens, experts = map(places_in, records)
    expect(keen.locator(".daily-score")).to_have_text(percent(keens, experts))

    finish(shy, pass_if_allowed, snap)
    records.append(record_behind(shy, shy.locator(".mine th a")))
    shys = places_in(records[-1])
    deals = [[e["hands"] for e in each["events"] if e["type"] == "deal"] for each in records]
    assert deals[0] == deals[1] == deals[2]
    assert keens != shys != experts
    expect(shy.locator(".daily-score")).to_have_text(percent(shys, keens, experts))
    # The first visitor's page has stayed open.
    expect(keen.locator("tbody .score")).to_have_count(3)
    expect(keen.locator(".daily-score")).to_have_text(percent(keens, shys, experts))
    expect(keen.locator("tbody tr", has_text="The expert").locator(".score")).to_have_text(
        percent(experts, keens, shys)
    )
    expect(keen.get_by_role("button", name="Play today’s deals")).to_have_count(0)
    keen.set_viewport_size({"width": 320, "height": 1400})
    snap(keen, "daily-score-phone")
    assert_accessible(keen)
    for size in ("100%", "200%"):
        assert keen.evaluate(FAULTS, size) == []
    snap(shy, "daily-score-desktop")
