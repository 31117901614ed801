"""A real server whose settings add a language and a game, with no change to the source."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.tables import accept_invitation, add_bots, open_table, play_until, start
from tests.pseudo_language import CODE, ROOT, widened
from tests.server import Server

SETTINGS = """
from config.settings import *

INSTALLED_APPS += ["tests.toy_game"]
LANGUAGES += [({code!r}, "Wide English")]
LOCALE_PATHS = [{catalogues!r}]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, pseudo_catalogues):
    folder = tmp_path_factory.mktemp("extended")
    settings = SETTINGS.format(code=CODE, catalogues=str(pseudo_catalogues))
    (folder / "extended.py").write_text(settings)
    environment = {
        "CARDNIGHT_PACE": "0.05",
        "DJANGO_SETTINGS_MODULE": "extended",
        "PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT))),
    }
    with Server(folder, **environment) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def test_two_players_read_one_table_in_their_own_languages(new_page, snap):
    north, east = new_page(), new_page(locale=CODE)
    east.goto(open_table(north, "President"))
    east.get_by_label(widened("Your name")).fill("East")
    east.get_by_role("button", name=widened("Take a seat")).click()
    expect(north.locator("#waiting-roster")).to_contain_text("East")
    add_bots(north, 2)
    start(north, east)
    play_until([east, north], "[data-play]:enabled")

    expect(north.locator("#status")).to_have_text("President Round 1")
    expect(east.locator("#status")).to_have_text(widened("President Round 1"))
    expect(north.locator("#feed")).to_contain_text("deals round 1.")
    expect(east.locator("#feed")).to_contain_text(widened("deals round 1."))
    # This one is put together by a script.
    assert east.title().startswith(widened("● Your move"))
    snap(east, "pseudo-language")


def test_a_third_game_is_played_with_no_script_of_its_own(new_page, snap):
    north = new_page()
    east = accept_invitation(new_page(), open_table(north, "High Card"), "East")
    north.locator("[data-do=start]").click()
    play_until([north, east], "#me [data-over]")
    expect(east.locator("#feed li", has_text="shows the")).to_have_count(6)
    expect(east.get_by_role("button", name="Rematch")).to_be_visible()
    snap(east, "third-game")
