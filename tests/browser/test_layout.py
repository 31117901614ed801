"""The largest and smallest tables on every screen, and each phase for those who cannot see it."""

import json

import pytest
from playwright.sync_api import expect

from games.rules.president.presets import PRESETS
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP
from tests.browser.crowds import Crowd, open_tables
from tests.browser.geometry import faults, faults_on_each_screen
from tests.browser.tables import (
    SocketGuest,
    accept_invitation,
    add_bots,
    open_table,
    play_until,
    start,
)

SMALL_PHONE = {"width": 360, "height": 640}
TELEVISION = {"width": 960, "height": 540}
LARGE_TELEVISION = {"width": 1920, "height": 1080}

OVERHEAD = ".banner, .tip, .game .button, .prompt, #awaited:not(:empty)"
PRESIDENT = f"{OVERHEAD}, .seat, .play:last-child, .caption, #hand button, .hierarchy"
HOUSE_RULED = f"{PRESIDENT}, #swap p, #in-force p"
ABROASTA = f"{OVERHEAD}, .seat, .place, #hand > :not(.gap)"

# How a race ends is a matter of timing, so the endings with the most ties are drawn to order.
DRAW_TIED_ENDINGS = """
import json
from django.template.loader import render_to_string
from accounts.models import Player
from games.podium import Placed, Podium

avatar, endings = Player.objects.first().avatar, {}
for ties in [(1, 1, 1), (2, 0, 2), (4,), (1, 3), (1, 1, 2), (24,), (1, 23), (1, 1, 22), (2, 0, 22)]:
    places = [place for place, tied in enumerate(ties, 1) for _ in range(tied)]
    podium = Podium.of(Placed(n, "A rather long name here", avatar, "10 points") for n in places)
    values = {"podium": podium, "code": "ABCD"}
    endings["-".join(map(str, ties))] = render_to_string("games/regions.html#ending", values)
print(json.dumps(endings))
"""
SHOW_ENDING = """(html) => {
  const awards = document.querySelector("#awards");
  document.querySelector("#ending").innerHTML = html;
  document.querySelector("#awards").replaceWith(awards);
  dispatchEvent(new Event("resize"));
}"""
# No deal that is worth waiting for has eight of a rank and four jokers in one hand.
LAY_TWELVE = """() => {
  const play = document.querySelector(".play:last-child");
  play.classList.add("heap");
  while (play.children.length < 12) play.append(play.firstChild.cloneNode(true));
}"""
DRINK_A_LOT = """() => {
  for (const drinks of document.querySelectorAll(".seat .drinks")) {
    drinks.classList.remove("none");
    drinks.lastChild.textContent = "88";
  }
}"""
LONGEST_CRY_FITS = """() => {
  const detail = { text: "Revolution! Cleared! Downfall! Social!" };
  document.dispatchEvent(new CustomEvent("signal:shout", { detail }));
  const box = document.querySelector("#splash > *").getBoundingClientRect();
  return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
}"""


@pytest.fixture(scope="module")
def largest(server):
    daifugo = PRESETS["daifugo"].options
    return open_tables(
        server,
        table=(16, {**daifugo, "pass_drinks": True}),
        hand=(4, {**daifugo, "decks": 2, "return_lowest": True}),
    )


@pytest.fixture
def onlookers(new_page):
    def onlookers(link):
        watcher, television = new_page(DESKTOP), new_page(TELEVISION)
        watcher.goto(link)
        watcher.get_by_label("Your name").fill("Watcher")
        watcher.get_by_role("button", name="Just watch").click()
        television.goto(f"{link}screen/")
        return watcher, television

    return onlookers


def hold_on(page):
    """A pause keeps the bots still, and brings a banner, which must cover nothing."""
    page.evaluate("document.querySelector('[data-do=pause]').click()")
    expect(page.locator("[data-do=resume]")).to_be_attached()


def test_twelve_player_president_fits_every_screen(new_page, onlookers, snap):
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
        hold_on(page)
        snap(page, f"president-12-{name}")
        assert faults_on_each_screen(page, PRESIDENT) == {}
        assert_accessible(page)
        page.evaluate("document.querySelector('[data-do=resume]').click()")
    watcher, television = onlookers(link)
    for name, screen in (("watcher", watcher), ("television", television)):
        expect(screen.locator(".seat")).to_have_count(12)
        expect(screen.locator("#hand .card")).to_have_count(0)
        assert faults(screen, PRESIDENT) == []
        snap(screen, f"president-12-{name}")
    assert_accessible(television)
    page.get_by_role("button", name="Table menu").click()
    snap(page, "menu")
    assert_accessible(page)


def assert_fits_televisions(television, parts):
    for size in (LARGE_TELEVISION, TELEVISION):
        television.set_viewport_size(size)
        assert faults(television, parts) == []


def test_sixteen_player_president_fits_every_screen(server, new_page, largest, snap):
    """The pages are opened late, because following sixteen people's moves is slow."""
    with Crowd(server, new_page, *largest["table"]) as crowd:
        television = crowd.television(TELEVISION)
        expect(television.locator("#waiting-roster li")).to_have_count(16)
        assert faults(television, "#waiting-roster li, .rules li, .qr, .code") == []
        television.close()

        crowd.start()
        crowd.play_to("result", "hierarchy")
        president = next(
            n for n in range(16) if "data-refill" in crowd.screens[n].regions["powers"]
        )
        page, television = crowd.page_of(president, SMALL_PHONE), crowd.television(TELEVISION)
        expect(page.locator(".hierarchy li")).to_have_count(16)
        assert faults_on_each_screen(page, HOUSE_RULED) == {}
        assert_fits_televisions(television, HOUSE_RULED)

        crowd.play_to("actions", "data-give")
        expect(page.locator("#hand [data-card]")).to_have_count(9)
        assert faults_on_each_screen(page, HOUSE_RULED, ["old phone", "small phone"]) == {}

        crowd.play_to("caption", "Needs two cards")
        for screen in (page, television):
            expect(screen.locator(".caption")).to_contain_text("Needs two cards")
        expect(page.get_by_text("11 house rules, in the menu")).to_be_visible()
        expect(television.get_by_text("The last chair leads ").first).to_be_visible()
        assert faults_on_each_screen(page, HOUSE_RULED) == {}
        assert_accessible(page)
        page.evaluate(DRINK_A_LOT)
        assert faults(page, ".seat .drinks, .seat .count") == []
        for name, screen in (("phone", page), ("television", television)):
            screen.evaluate(LAY_TWELVE)
            assert faults(screen, HOUSE_RULED) == []
            snap(screen, f"president-16-{name}")
            assert screen.evaluate(LONGEST_CRY_FITS)
            snap(screen, f"president-16-cry-{name}")
            screen.close()

        crowd.send(0, do="end")
        crowd.follow(0)
        page, television = crowd.page_of(president, SMALL_PHONE), crowd.television(TELEVISION)
        expect(television.locator(".awards")).to_be_attached()
        assert faults(television, ".podium, .awards li, .hierarchy li") == []
        session = page.get_by_role("link", name="Stats and replay").get_attribute("href")
        assert faults(page, ".podium, #afterwards .primary") == []
        expect(page.locator(".hierarchy").get_by_text("Vice President")).to_be_visible()
    page.goto(f"{session}rounds/1/?move=12")
    expect(page.locator(".hands .open")).to_have_count(16)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    snap(page, "president-16-replay")


def test_a_hand_of_twenty_nine_cards_is_in_reach_on_every_screen(server, new_page, largest, snap):
    with Crowd(server, new_page, *largest["hand"]) as crowd:
        crowd.start()
        president = crowd.play_to("actions", 'data-give="2"')
        page = crowd.page_of(president, SMALL_PHONE)
        hand = page.locator("#hand [data-card]")
        expect(hand).to_have_count(29)
        assert faults_on_each_screen(page, HOUSE_RULED) == {}
        expect(page.locator(".tip:visible")).to_contain_text("A joker joins any set.")
        page.get_by_role("button", name="Got it").click()

        crowd.play_to("caption", "leads")
        expect(page.locator(".tip:visible")).to_contain_text("one 2 does not beat a pair")
        crowd.play_to("in-force", "Revolution: low cards win")
        expect(page.locator(".revolution")).to_be_visible()
        expect(hand).to_have_count(27)
        # The hand has turned round, and each card must have gone to its new place.
        assert hand.first.get_attribute("data-card") == "2S"
        assert hand.first.bounding_box()["y"] < hand.last.bounding_box()["y"]
        hold_on(page)
        assert faults_on_each_screen(page, HOUSE_RULED) == {}
        snap(page, "president-27-cards")


def test_twenty_four_player_abroasta_fits_a_small_phone(server, new_page, snap):
    page = new_page(SMALL_PHONE)
    link = open_table(page, "Abroasta", limit=10)
    guests = [SocketGuest(server.port, f"Player {number}", link) for number in range(2, 25)]
    television = new_page(TELEVISION)
    television.goto(f"{link}screen/")
    expect(television.locator("#waiting-roster li")).to_have_count(24)
    assert faults(television, "#waiting-roster li, .rules li, .qr, .code") == []
    start(page)
    for name, reached, parts in [
        ("ready", "[data-phase=ready]", ABROASTA),
        ("race", ".pile", ABROASTA),
        ("slap", "[data-phase=slap]", ABROASTA),
        ("over", "#me [data-over]", ".podium, #afterwards .primary"),
    ]:
        play_until([page], reached, guests=guests)
        assert faults(page, parts) == []
        snap(page, f"abroasta-24-{name}")
    expect(television.locator(".awards")).to_be_attached()
    expect(television.locator("tbody tr")).to_have_count(24)
    assert faults(television, ".podium, .awards li, tbody tr") == []
    snap(television, "abroasta-24-television")
    endings = json.loads(server.run("shell", "--command", DRAW_TIED_ENDINGS).splitlines()[-1])
    for ties, ending in endings.items():
        for name, screen, parts in [
            ("phone", page, ".podium, #afterwards .primary"),
            ("television", television, ".podium, .awards li, tbody tr"),
        ]:
            screen.evaluate(SHOW_ENDING, ending)
            assert faults(screen, parts) == [], (name, ties)
            is_named = screen.locator(".podium bdi").last.is_visible()
            assert is_named == (screen.locator(".podium p").count() <= 4)
            snap(screen, f"ending-{ties}-{name}")
    for guest in guests:
        guest.socket.close()


def test_two_player_abroasta_fits_every_screen_and_every_phase_is_accessible(new_page):
    page = new_page(SMALL_PHONE)
    east = accept_invitation(new_page(), open_table(page, "Abroasta"), "East")
    start(page, east)
    for reached in ("[data-phase=ready]", ".pile", "[data-phase=slap]"):
        play_until([page, east], reached)
        assert faults_on_each_screen(page, ABROASTA) == {}
        assert_accessible(page)
    play_until([page, east], ".sheet-of-scores")
    assert faults_on_each_screen(page, f"{OVERHEAD}, .seat, .sheet-of-scores") == {}
    assert_accessible(page)


def test_the_largest_hand_of_president_can_be_picked_from_on_every_screen(new_page):
    page = new_page(SMALL_PHONE)
    open_table(page, "President", hand_size=13)
    start(page)
    play_until([page], "[data-play]:enabled")
    assert faults_on_each_screen(page, PRESIDENT) == {}


@pytest.mark.parametrize(
    "path",
    ["", "rules/president/", "rules/abroasta/", "tables/new/", "join/?code=x", "accounts/signup/"],
)
def test_the_pages_round_the_tables_are_accessible_and_fit(new_page, snap, path):
    page = new_page(SMALL_PHONE)
    page.goto(f"/{path}")
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    assert_accessible(page)


def deal_the_full_deck(host, *others):
    host.get_by_text("Change the rules").click()
    host.get_by_label("Full deck with exchange").check()
    start(host, *others)


@pytest.mark.parametrize(("seed", "cards"), [("0", 13), ("3", 14), ("4", 15)])
def test_a_large_hand_stays_in_reach_through_the_exchange(new_page, deal_from, snap, seed, cards):
    """These deals make the player the Asshole, the Vice President and the President."""
    deal_from(seed)
    page = new_page(SMALL_PHONE)
    open_table(page, "President")
    deal_the_full_deck(page)
    play_until([page], "[data-give], body:has(#swap p) [data-play]:enabled")
    hold_on(page)
    expect(page.locator("#hand [data-card]")).to_have_count(cards)
    snap(page, f"president-exchange-{cards}")
    assert faults_on_each_screen(page, f"{PRESIDENT}, #swap p") == {}


def test_an_order_waits_for_room_on_a_small_phone(new_page):
    north = new_page(SMALL_PHONE)
    east = accept_invitation(new_page(SMALL_PHONE), open_table(north, "President"), "East")
    deal_the_full_deck(north, east)
    play_until([north, east], "body:has(.seat .title) [data-play]:enabled")
    marked = north.locator(".seat[data-ui-sign]", has_text="East")
    giver, target, name = (north, east, "East") if marked.count() else (east, north, "North")
    giver.locator(".seat[data-ui-sign]", has_text=name).click()
    order = target.get_by_role("button", name="Cheers!")
    expect(order).to_be_visible()
    hold_on(target)
    assert faults_on_each_screen(target, f"{PRESIDENT}, #swap p") == {}
    target.get_by_role("button", name="Carry on").click()
    expect(order).to_be_visible()
