"""Every page but a live table, in German, which has the longest words, on the narrowest phone."""

import json

import pytest
from django.conf import settings
from django.test import override_settings
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import Player
from accounts.names import LONGEST_NAME
from leagues.actions.archiving import archive
from leagues.actions.seasons import turn_seasons
from leagues.tasks import catch_up
from tests.browser.test_looking_back_in_small_spaces import FAULTS
from tests.browser.test_nothing_in_the_way import OLD_PHONE
from tests.guards.world import World, browser_of, routes
from tests.leagues import evenings
from tests.server import Server

# These are live tables, or sit someone down at one.
AT_A_TABLE = {"table", "big_screen", "play", "learn", "rematch", "play_from_here", "try_again"}
WRAPPED = """() => [".masthead", ".league-tabs", ".switch"]
  .filter((row) => document.querySelector(row)?.offsetHeight > 60)
  .map((row) => `${row} takes two lines`)"""


def pages_of(browser, addresses):
    """Those that are whole pages for this reader."""
    answers = {address: browser.get(address) for address in addresses}
    return {
        "key": browser.session.session_key,
        "pages": [
            address
            for address, answer in answers.items()
            if answer.status_code == 200 and b'class="masthead' in answer.content
        ],
    }


@override_settings(ALLOWED_HOSTS=["testserver"])
def describe_the_site():
    """Run on the server's data. The world has one of everything, and a second league is over."""
    world = World(str.title, is_public=True)
    owner, home = world.people["owner"], world.league.get_absolute_url()
    world.league.adjustments.update(reason="Kuchen mitgebracht")
    race = evenings.simulated(world.league, "abroasta", world.seated)
    wide = Player.objects.create(username="wide", display_name="W" * LONGEST_NAME)
    over = evenings.found(owner, *world.seated, name="Donnerstagsrunde", is_public=True)
    evenings.played(over, world.seated)
    invitation = over.invitations.create()
    crowded = evenings.found(wide, owner, name="Breit")
    evenings.played(crowded, [wide, owner])
    turn_seasons()
    catch_up()
    archive(over, owner)

    site = {name: parameters for name, space, parameters in routes() if space != "admin"}
    everything = [world.address(name, site[name]) for name in site if name not in AT_A_TABLE]
    past, season = over.get_absolute_url(), over.seasons.first().pk
    more = [
        *(reverse("rules", args=["abroasta"]), f"{home}rules/abroasta/"),
        *(reverse("session", args=[race.pk]), reverse("replay", args=[race.pk, 1])),
        *(past, f"{past}standings/?game=president&season={season}"),
        f"{past}recaps/season/{season}/",
    ]
    owners = pages_of(world.browsers["owner"], everything + more)
    way_in = [each for each in everything if each.startswith("/accounts/")]
    way_in = [each for each in way_in if each not in owners["pages"]]
    way_in += ["/", past, f"{home}join/", invitation.get_absolute_url()]
    crowded.club.memberships.create(player=(member := Player.without_account("Gast")))
    readers = {
        "owner": owners,
        "stranger": pages_of(world.browsers["anonymous"], way_in),
        "guest": pages_of(world.browsers["guest"], ["/", reverse("profile")]),
        "guest in a league": pages_of(browser_of(member), ["/"]),
        "wide": pages_of(browser_of(wide), [f"{crowded.get_absolute_url()}standings/?season=all"]),
    }
    print(json.dumps(readers))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("german")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def readers(server):
    command = f"from {__name__} import describe_the_site; describe_the_site()"
    return json.loads(server.run("shell", "--no-imports", "--command", command))


@pytest.fixture
def page_of(new_page, server, readers):
    def page_of(reader):
        page = new_page(OLD_PHONE, locale="de")
        if key := readers[reader]["key"]:
            page.context.add_cookies([{"name": "sessionid", "value": key, "url": server.url}])
        return page

    return page_of


@pytest.mark.parametrize(("reader", "fewest"), [("owner", 60), ("stranger", 6), ("guest", 2)])
def test_no_word_is_broken_and_no_page_scrolls_sideways(page_of, readers, reader, fewest):
    page, faults = page_of(reader), []
    assert len(readers[reader]["pages"]) >= fewest
    for address in readers[reader]["pages"]:
        assert page.goto(address).ok
        if seen := page.evaluate(FAULTS, "100%") + page.evaluate(WRAPPED):
            faults.append(f"{address}: {', '.join(seen)}")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("reader", ["stranger", "guest", "guest in a league"])
def test_the_header_is_one_line_in_every_language(page_of, reader):
    page, faults = page_of(reader), []
    for language, _ in settings.LANGUAGES:
        page.goto(f"/leagues/?language={language}")
        expect(page.locator("html")).to_have_attribute("lang", language)
        # The narrowest phone, and just past each width at which the header gains something.
        for width in (320, 369, 433, 497, 577, 769):
            page.set_viewport_size({"width": width, "height": 568})
            faults += [(language, width, each) for each in page.evaluate(WRAPPED)]
    assert faults == []


def test_a_leagues_tabs_are_one_line_in_every_language(page_of, readers):
    page, faults = page_of("wide"), []
    [standings] = readers["wide"]["pages"]
    for language, _ in settings.LANGUAGES:
        page.goto(f"{standings}&language={language}")
        faults += [(language, each) for each in page.evaluate(WRAPPED)]
    assert faults == []


def test_a_very_wide_name_leaves_the_points_in_sight_and_is_whole_in_the_header(page_of, readers):
    page = page_of("wide")
    page.goto(*readers["wide"]["pages"])
    points = page.locator(".standings .total").first.bounding_box()
    table = page.get_by_role("group", name="Tabelle", exact=True).bounding_box()
    assert points["x"] + points["width"] <= table["x"] + table["width"]
    page.set_viewport_size({"width": 1280, "height": 800})
    name = page.locator(".masthead .me bdi")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
