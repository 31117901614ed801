"""The big screens in Chromium 87, at 960 × 540, with full tables."""

import json
import re

import pytest

from tests.bench.players import Guest
from tests.engines.guests import Guests
from tests.floors import files

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe", "Kit", "Lou"]

MISPLACED = """[...document.querySelectorAll(%r)].map((element) => {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const fits = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const shows = width > 0 && height > 0 && getComputedStyle(element).visibility === "visible";
  return fits && shows ? "" : `${[left, top, right, bottom]}: ${element.outerHTML.slice(0, 80)}`;
})"""


def count_on_screen(television, selector):
    """How many there are, once all lie within the screen."""

    def faults():
        return list(filter(None, television.evaluate(MISPLACED % selector)))

    television.wait_until(lambda: not faults(), f"Off the screen: {faults()}")
    return television.evaluate(f"document.querySelectorAll({selector!r}).length")


def assert_fit_for_television(television):
    """It has no notice, and the lint holds all that it loaded to Chromium 87."""
    assert not television.says_it_is_too_old()
    addresses = television.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    found = (re.search(r"/static/(.+?)(\.[0-9a-f]{12})?(\.css|\.js)$", each) for each in addresses)
    loaded = {match[1] + match[3] for match in found if match}
    linted = {path.as_posix().rpartition("/static/")[2] for path in files.on_big_screens()}
    assert "site/too-old.css" in loaded
    assert loaded <= linted


@pytest.fixture
def seat(television, server):
    """Twelve guests at a table that the television shows."""
    tables = []

    def seat(game):
        host = Guest(server.port, NAMES[0])
        _, path, _ = host.request("/tables/new/", {"name": host.name, "game": game})
        tables.append(guests := Guests(television, server.port, NAMES[1:], path, host))
        television.open(f"{server.url}{path}screen/")
        television.wait_for("#me i")
        television.snap(f"{game}-waiting")
        guests.all[0].socket.send(json.dumps({"do": "start"}))
        television.wait_for(".game")
        assert_fit_for_television(television)
        return guests

    yield seat
    for guests in tables:
        guests.leave()


def test_it_is_chromium_87(television, server):
    television.open(server.url)
    assert " Chrome/87." in television.evaluate("navigator.userAgent")
    assert television.evaluate("[innerWidth, innerHeight]") == [960, 540]


def test_president(television, seat):
    guests = seat("president")
    guests.play_until(".play ~ .play")
    television.snap("president")
    assert count_on_screen(television, ".seat") == len(NAMES)
    assert count_on_screen(television, ".play:last-child .card")
    guests.play_until(".hierarchy")
    television.snap("president-result")
    assert count_on_screen(television, ".hierarchy li") == len(NAMES)


def test_abroasta(television, seat):
    guests = seat("abroasta")
    guests.play_until(".pile")
    television.snap("abroasta-race")
    assert count_on_screen(television, ".seat") == len(NAMES)
    assert count_on_screen(television, ".place") == len(NAMES)
    guests.play_until(".pile.taken")
    television.snap("abroasta-slap")
    assert count_on_screen(television, ".pile .card") == len(NAMES)
    guests.play_until(".sheet-of-scores")
    television.snap("abroasta-result")
    assert count_on_screen(television, ".sheet-of-scores tbody tr") == len(NAMES)


def test_a_score_sheet(television, server):
    keeper = Guest(server.port, "Keeper")
    keeper.request("/accounts/signup/", {"username": "keeper", "password1": "a long way from here"})
    league = {"name": "Kitchen Table", "is_public": "True", "time_zone": "UTC"}
    home = keeper.request(keeper.request("/leagues/new/", league)[1])[2]
    new_sheet = re.search(r'href="(/sheets/new/\d+/)"', home)[1]
    _, sheet, _ = keeper.request(new_sheet, {"game": "president", "visitors": ",".join(NAMES)})
    television.open(f"{server.url}{sheet}screen/")
    assert_fit_for_television(television)

    order = " ".join(map(str, range(len(NAMES))))
    assert keeper.request(f"{sheet}rounds/", {"number": 1, "order": order})[0] == 204
    television.wait_for("#sheet .title")
    television.snap("score-sheet")
    assert count_on_screen(television, "#sheet .board li") == len(NAMES)


@pytest.mark.parametrize("path", ["/", "/join/", "/tv/"])
def test_the_pages_by_which_it_joins_have_no_notice(television, server, path):
    television.open(server.url + path)
    television.snap(f"joining-{path.strip('/')}")
    assert_fit_for_television(television)


def test_a_players_table_says_that_it_is_too_old_and_shows_nothing_else(television, server):
    television.open(server.url)
    television.evaluate("document.querySelector('[formaction$=\"/president/\"]').click()")
    television.wait_for("body.table")
    television.wait_for(".game")
    television.snap("too-old")
    assert television.says_it_is_too_old()
    assert television.evaluate("getComputedStyle(document.body).visibility") == "hidden"
    # Its scripts owe this browser nothing.
    television.new_errors()


def test_a_scripts_error_would_be_noticed(television, server):
    television.open(f"{server.url}/join/")
    television.cause_an_error()
    assert "fields.js" in television.wait_until(television.new_errors, "No error was noted.")[0]
