"""A league's night with real cards and its old spreadsheet, through to the standings."""

from collections import Counter
from fractions import Fraction
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import DESKTOP

TABLE = ["Ann", "Bob", "Cat", "Dan"]
PRESIDENT = [
    ["Cat", "Ann", "Dan", "Bob"],
    ["Cat", "Dan", "Ann", "Bob"],
    ["Ann", "Cat", "Bob", "Dan"],
    ["Bob", "Cat", "Ann", "Dan"],
    ["Cat", "Ann", "Bob", "Dan"],
]
# Ann's, Bob's, Cat's and Dan's piles, and who holds the 4♣.
ABROASTA = [((13, 3, 9, 7), "Ann"), ((13, 9, 3, 6), "Ann")] * 2 + [((13, 3, 9, 13), "Ann")]
SPREADSHEET = """\
Kitchen Table, the early days
Date;Game;ANN;Bobby;Zoë;Dan
06/03/2024;Asshole;1st;2nd;3rd;4th
03/04/2024;Abrosta;2;;1;2
"""
IMPORTED = [{"Ann": 1, "Bob": 2, "Zoë": 3, "Dan": 4}, {"Ann": 2, "Zoë": 1, "Dan": 2}]


def points_from(*sessions):
    """Each session gives a figure for each player, of which the lowest is best."""
    points = Counter()
    for figures in sessions:
        for name, mine in figures.items():
            others = [theirs for other, theirs in figures.items() if other != name]
            halves = sum(2 * (mine < theirs) + (mine == theirs) for theirs in others)
            points[name] += Fraction(10 * halves, 2 * len(others))
    return points


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def tap(page, names):
    for name in names:
        page.locator(".picker button", has_text=name).click()


def sign_up(page):
    page.get_by_label("Username").fill(f"player{uuid4().hex[:8]}")
    page.get_by_label("Password").fill("a long way from the deck")
    page.get_by_role("button", name="Sign up").click()


@pytest.fixture
def look(snap):
    def look(page, name):
        snap(page, f"paper-{name}")
        assert_accessible(page)

    return look


@pytest.fixture
def keeper(new_page):
    """On the page of a new public league, whose members are its owner and four names."""
    page = new_page()
    page.goto("/accounts/signup/?next=/leagues/new/")
    sign_up(page)
    page.get_by_label("Name", exact=True).fill("Kitchen Table")
    page.get_by_label("Anyone").check()
    page.locator("main .primary").click()
    page.get_by_role("link", name="Members", exact=True).click()
    press(page, "Names and links")
    for name in TABLE:
        page.get_by_label("Their name").fill(name)
        press(page, "Add the member")
        expect(page.get_by_text(f"{name} is now a member")).to_be_visible()
    press(page, "Home")
    return page


def open_sheet(page, game):
    press(page, "Keep score")
    page.get_by_label(game).check()
    tap(page, TABLE)
    press(page, "Open the score sheet")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def count_piles(page, piles, holder):
    for name, pile in zip(TABLE, piles, strict=True):
        page.get_by_label(f"{name}’s pile").fill(str(pile))
    page.get_by_label(f"{holder} has the 4 of clubs").check()


def keep_president(page, follower, look):
    open_sheet(page, "President")
    follower.reload()
    press(follower, "Follow")
    press(follower, "Big screen")
    for number, order in enumerate([PRESIDENT[0][::-1], *PRESIDENT[1:]], 1):
        expect(page.get_by_role("heading", name=f"Round {number} of 5")).to_be_visible()
        tap(page, order[:3])
        if number == 3:
            expect(page.locator(".board")).to_contain_text("Bob deals, and Cat leads.")
            expect(follower.locator(".board li").first).to_contain_text("Cat ♛ President")
            look(page, "president")
            look(follower, "screen")
        press(page, f"Save round {number}")
    press(page, "Correct round 1")
    press(page, "Start over")
    tap(page, PRESIDENT[0])
    press(page, "Save the correction")
    expect(page.get_by_role("heading", name="That’s the game")).to_be_visible()
    return {name: sum(order.index(name) for order in PRESIDENT) for name in TABLE}


def keep_abroasta(page, look):
    open_sheet(page, "Abroasta")
    expect(page.locator(".board")).to_contain_text("13 cards each, from 1 deck")
    totals = Counter()
    for number, (piles, holder) in enumerate(ABROASTA, 1):
        expect(page.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        count_piles(page, piles, holder)
        if number == 3:
            look(page, "abroasta")
        press(page, f"Save round {number}")
        totals.update(dict(zip(TABLE, piles, strict=True)))
        totals[holder] += 8
    expect(page.locator(".board li").last).to_contain_text("Ann Loses 105")
    return totals


def import_spreadsheet(page, look):
    press(page, "Import results")
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": SPREADSHEET.encode("cp1252")}
    page.get_by_label("Spreadsheet").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Game", exact=True).fill("Abroasta")
    look(page, "mend")
    press(page, "Read it again")
    press(page, "It is 6 March 2024")
    page.get_by_label("Bobby", exact=True).select_option(label="Bob")
    look(page, "preview")
    press(page, "Import 2 sessions")
    expect(page.get_by_text("Undo this import")).to_be_visible()
    look(page, "imports")


def expect_standings(page, points):
    names = [name for name, _ in points.most_common()]
    assert len(set(points.values())) == len(names)
    figures = [f"{float(points[name]):.2f}" for name in names]
    expect(page.locator(".standings tbody th bdi")).to_have_text(names)
    expect(page.locator(".standings tbody strong")).to_have_text(figures)


def test_two_score_sheets_and_a_spreadsheet_make_the_standings(keeper, new_page, look):
    home, follower = keeper.url, new_page(DESKTOP)
    follower.goto(home)
    import_spreadsheet(keeper, look)
    keeper.goto(home)
    president = keep_president(keeper, follower, look)
    keeper.goto(home)
    abroasta = keep_abroasta(keeper, look)
    follower.goto(home)
    expect_standings(follower, points_from(president, abroasta, *IMPORTED))

    keeper.goto(f"{home}names/")
    follower.goto(keeper.locator("details", has_text="Zoë").locator(".link").text_content())
    look(follower, "claim")
    press(follower, "Sign up to claim it")
    sign_up(follower)
    press(follower, "Yes, these results are mine")
    expect(follower.locator(".standings .mine strong")).to_have_text("13.33")


def test_a_reload_or_a_dropped_connection_loses_nothing(keeper, console_errors, snap):
    open_sheet(keeper, "Abroasta")
    count_piles(keeper, (13, 3, 9, 7), "Bob")
    keeper.reload()
    expect(keeper.get_by_label("Cat’s pile")).to_have_value("9")

    keeper.context.set_offline(True)
    press(keeper, "Save round 1")
    expect(keeper.get_by_text("Carry on: they go as soon")).to_be_visible()
    expect(keeper.get_by_role("heading", level=1)).to_have_text("Round 2")
    count_piles(keeper, (31, 2, 2, 2), "Dan")
    press(keeper, "Save round 2")
    refusal = "need 6 aces, but the pack has 4"
    expect(keeper.get_by_role("alert")).to_contain_text(refusal)
    snap(keeper, "paper-refused")
    keeper.context.set_offline(False)
    keeper.reload()

    expect(keeper.get_by_role("alert")).to_contain_text(refusal)
    expect(keeper.get_by_label("Ann’s pile")).to_have_value("31")
    keeper.context.set_offline(True)
    keeper.get_by_label("Ann’s pile").fill("13")
    press(keeper, "Save round 2")
    count_piles(keeper, (6, 6, 2, 2), "Dan")
    press(keeper, "Save round 3")
    keeper.context.set_offline(False)
    keeper.reload()
    expect(keeper.locator(".board li")).to_have_text(["Cat 13", "Bob 19", "Dan 27", "Ann 32"])
    expected = ("ERR_INTERNET_DISCONNECTED", "htmx:sendError", "htmx:afterRequest")
    console_errors[:] = [each for each in console_errors if not any(x in each for x in expected)]


def test_a_slow_answer_is_waited_for_and_never_asks_for_a_saved_round_again(keeper):
    held, polls = [], expect(keeper.locator("html"))

    def hold(route):
        held.append(route)
        keeper.evaluate("count => { document.documentElement.dataset.held = count }", len(held))

    def save(number):
        count_piles(keeper, (13, 3, 9, 7), "Bob")
        with keeper.expect_response("**/rounds/"):
            press(keeper, f"Save round {number}")

    keeper.clock.install()
    keeper.route("**/?seen=*", hold)
    open_sheet(keeper, "Abroasta")
    save(1)
    polls.to_have_attribute("data-held", "1")
    after_one_round = held[0].fetch()
    save(2)
    keeper.clock.run_for("00:05")
    held[0].fulfill(response=after_one_round)

    polls.to_have_attribute("data-held", "2")
    expect(keeper.get_by_role("button", name="Save round 3")).to_be_visible()
    held[1].continue_()
    expect(keeper.locator(".board li")).to_have_text(["Dan 14", "Cat 18", "Bob 22", "Ann 26"])


def test_piles_typed_before_the_scripts_arrive_are_kept(keeper):
    open_sheet(keeper, "Abroasta")
    scripts = []
    with keeper.expect_request("**/outbox*.js"):
        keeper.route("**/outbox*.js", lambda route: scripts.append(route))
        keeper.reload(wait_until="commit")
    count_piles(keeper, (13, 3, 9, 7), "Bob")
    expect(keeper.get_by_role("button", name="Save round 1")).to_be_disabled()
    scripts[0].continue_()
    press(keeper, "Save round 1")
    expect(keeper.locator(".board li")).to_have_text(["Dan 7", "Cat 9", "Bob 11", "Ann 13"])
