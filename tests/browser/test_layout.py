"""The fullest tables on the smallest phone, and every phase for those who cannot see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.tables import (
    SocketGuest,
    accept_invitation,
    add_bots,
    open_table,
    play_until,
    start,
)

SMALL_PHONE = {"width": 360, "height": 640}

FAULTS = """(selector) => {
  for (const animation of document.getAnimations()) animation.finish();
  const boxes = [...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]);
  const name = (element) => element.outerHTML.slice(0, 70);
  const faults = boxes.length ? [] : ["nothing to check"];
  boxes.forEach(([element, a], index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
      faults.push(`out of reach: ${name(element)}`);
    }
    if (element.matches("button") && Math.min(a.width, a.height) < 43.9) {
      faults.push(`${a.width} by ${a.height}: ${name(element)}`);
    }
    for (const [other, b] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(element)} overlaps ${name(other)}`);
    }
  });
  return faults;
}"""
PRESIDENT = ".seat, .play:last-child, .caption, #hand button, .prompt, .game .button:not([hidden])"
ABROASTA = ".seat, .place, #hand > *, .prompt, .game .button"


@pytest.fixture
def onlookers(new_page):
    def onlookers(link):
        watcher, television = new_page(DESKTOP), new_page({"width": 1920, "height": 1080})
        watcher.goto(link)
        watcher.get_by_label("Your name").fill("Watcher")
        watcher.get_by_role("button", name="Just watch").click()
        television.goto(f"{link}screen/")
        return watcher, television

    return onlookers


def test_twelve_player_president_fits_a_small_phone(new_page, onlookers, snap):
    page = new_page(SMALL_PHONE)
    link = open_table(page, "President", name="A rather long name here")
    add_bots(page, 11)
    assert_accessible(page)
    start(page)
    for name, reached in [
        ("turn", "[data-play]:enabled"),
        ("result", ".hierarchy"),
        ("titles", "body:has(.seat .title) [data-play]:enabled"),
    ]:
        play_until([page], reached)
        snap(page, f"president-12-{name}")
        assert page.evaluate(FAULTS, f"{PRESIDENT}, .hierarchy") == []
        assert_accessible(page)
    watcher, television = onlookers(link)
    for name, screen in (("watcher", watcher), ("television", television)):
        expect(screen.locator(".seat")).to_have_count(12)
        expect(screen.locator("#hand .card")).to_have_count(0)
        snap(screen, f"president-12-{name}")
    assert_accessible(television)
    page.get_by_role("button", name="Table menu").click()
    snap(page, "menu")
    assert_accessible(page)


def test_twenty_four_player_abroasta_fits_a_small_phone(server, new_page, snap):
    page = new_page(SMALL_PHONE)
    link = open_table(page, "Abroasta", limit=10)
    guests = [SocketGuest(server.port, f"Player {number}", link) for number in range(2, 25)]
    start(page)
    for name, reached, parts in [
        ("ready", "[data-phase=ready]", ABROASTA),
        ("race", ".pile", ABROASTA),
        ("slap", "[data-phase=slap]", ABROASTA),
        ("over", "#me [data-over]", ".sheet-of-scores"),
    ]:
        play_until([page], reached, guests=guests)
        assert page.evaluate(FAULTS, parts) == []
        snap(page, f"abroasta-24-{name}")
    for guest in guests:
        guest.socket.close()


def test_two_player_abroasta_fits_it_too_and_every_phase_is_accessible(new_page):
    page = new_page(SMALL_PHONE)
    east = accept_invitation(new_page(), open_table(page, "Abroasta"), "East")
    start(page, east)
    for reached in ("[data-phase=ready]", ".pile", "[data-phase=slap]"):
        play_until([page, east], reached)
        assert page.evaluate(FAULTS, ABROASTA) == []
        assert_accessible(page)
    play_until([page, east], ".sheet-of-scores")
    assert_accessible(page)


@pytest.mark.parametrize(
    "path",
    ["", "rules/president/", "rules/abroasta/", "tables/new/", "join/?code=x", "accounts/signup/"],
)
def test_the_pages_round_the_tables_are_accessible_and_fit(new_page, snap, path):
    page = new_page(SMALL_PHONE)
    page.goto(f"/{path}")
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    assert_accessible(page)
