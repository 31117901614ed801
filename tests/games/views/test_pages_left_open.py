"""A table's forms, sent again after Back or from a page that the table has moved on from."""

import json
from html import unescape

import pytest

from games.access.people import Person
from games.live.commands import EndSession, Leave
from games.models import GameSession
from tests.games.views.site import address, fields_in, seated, table_at
from tests.guards.world import browser_of

pytestmark = pytest.mark.usefixtures("one_server")


def form_at(tab, name):
    """The table's page is loaded now. The function posts this form of it, with some changes."""
    browser, action = browser_of(tab.player), address(name, tab.session)
    fields = fields_in(browser.get(tab.session.get_absolute_url()).text, action)
    return lambda **changes: browser.post(action, fields | changes)


def test_whoever_inherits_hosting_keeps_the_rules_when_they_save(table):
    live = table()
    save_easts = form_at(live.tabs[1], "table_setup")
    form_at(live.host, "table_setup")(preset="party", turn_seconds=15)
    live.host.send(do="leave")
    [values] = live.tabs[1].data("waiting-controls", "values")
    assert json.loads(unescape(values))["preset"] == "party"

    assert "Saved." in save_easts(rounds=3).text
    setup = live.room.table.setup
    assert setup.options == {"equal_skips": True, "four_clears": True, "rounds": 3}
    assert setup.turn_seconds == 15


def test_start_is_refused_if_the_rules_are_not_those_that_were_shown(table):
    live = table()
    [shown] = live.host.data("waiting-controls", "rules")
    form_at(live.host, "table_setup")(preset="party")
    assert "rules have just been changed" in live.host.send(do="start", rules=shown)
    [shown] = live.host.data("waiting-controls", "rules")
    assert live.host.send(do="start", rules=shown) is None


def test_rules_that_come_after_the_start_are_not_called_saved(table):
    live = table()
    save = form_at(live.host, "table_setup")
    live.start()
    answer = save(preset="party").text
    assert "already started" in answer
    assert "Saved." not in answer


def test_too_large_a_hand_is_explained_in_the_forms_words_before_the_start(table):
    live = table(people=5, options={"hand_size": 13})
    words = "“Cards each” is 13, and one deck gives them at most 10."
    assert words in live.host.text("waiting-controls")
    assert words in live.host.send(do="start")


def test_a_field_that_is_out_of_sight_does_not_block_the_rules(table):
    save = form_at(table().host, "table_setup")
    assert "Cards each: Ensure" in save(hand_size=2).text
    assert "Saved." in save(hand_size=2, preset="full-deck").text


def test_preferences_from_an_old_page_keep_newer_ones(table):
    tab = table().host
    old_page = form_at(tab, "table_preferences")
    form_at(tab, "table_preferences")(drink_limit=0)
    answer = old_page(four_colours="on")
    tab.player.refresh_from_db()
    assert (tab.player.drink_limit, tab.player.four_colours) == (0, True)

    unticked = fields_in(answer.text)
    del unticked["four_colours"]
    browser_of(tab.player).post(address("table_preferences", tab.session), unticked)
    tab.player.refresh_from_db()
    assert (tab.player.drink_limit, tab.player.four_colours) == (0, False)


@pytest.mark.parametrize(
    ("page", "data"),
    [("/play/president/", {}), ("/tables/new/", {"name": "N", "game": "abroasta"})],
)
def test_back_and_the_same_tap_finds_the_open_table_and_then_a_new_one(venue, client, page, data):
    form = data | {"once": "the same drawn form"}
    first = table_at(client.post(page, form))
    assert table_at(client.post(page, form)) == first
    venue.post(first.pk, EndSession(Person.of(first.host)))
    second = table_at(client.post(page, form))
    assert list(GameSession.objects.open()) == [second]


def test_a_seat_can_be_taken_again_after_back(venue, table, guest):
    session, player = table(people=1).session, guest("East")
    browser, form = browser_of(player), {"once": "the same drawn form"}
    browser.post(session.get_absolute_url(), form)
    venue.post(session.pk, Leave(Person.of(player)))
    browser.post(session.get_absolute_url(), form)
    assert seated(session) == ["North", "East"]


def test_a_double_tap_on_the_doorstep_makes_one_guest(table):
    session, form = table(people=1).session, {"name": "East", "once": "the same drawn form"}
    for _ in range(2):
        browser_of(None).post(session.get_absolute_url(), form)
    assert seated(session) == ["North", "East"]


@pytest.mark.parametrize("game", ["president", "abroasta"])
@pytest.mark.parametrize("query", ["", "?family"])
def test_the_rules_page_opens_the_kind_of_table_that_it_describes(client, game, query):
    fields = fields_in(client.get(f"/rules/{game}/{query}").text, f"/play/{game}/")
    assert table_at(client.post(f"/play/{game}/", fields)).family_friendly == bool(query)


def test_the_big_screen_tells_someone_who_was_removed(table):
    live = table()
    live.host.send(do="remove", seat=1, name="East")
    page = browser_of(live.tabs[1].player).get(address("big_screen", live.session))
    assert "You were removed" in page.text
