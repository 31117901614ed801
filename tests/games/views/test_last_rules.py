"""A host's next table opens with the rules that they last chose."""

import pytest

from accounts.deletion import delete_account
from accounts.download import data_of
from accounts.merging import merge_players
from accounts.models import Player
from games.tables import Setup
from tests.forms import words_of
from tests.games.views.site import address, table_at
from tests.guards.world import browser_of

PARTY = {"equal_skips": True, "four_clears": True}
OURS = Setup(PARTY | {"own_rules": ["No names"]}, turn_seconds=15)
SAID = "the rules that you chose last time"


def another(client, game="president", **fields):
    return table_at(client.post("/tables/new/", {"game": game, **fields}))


def choose(client, session, **fields):
    answer = client.post(address("table_setup", session), fields).text
    session.refresh_from_db()
    return answer


@pytest.fixture
def host(client, session):
    choose(client, session, preset="party", own_rules="No names", turn_seconds=15)
    return client


def test_the_next_table_has_them_says_so_and_is_one_tap_from_classic_and_back(host):
    table = another(host)
    assert Setup.of_session(table) == OURS
    assert SAID in words_of(host.get(table.get_absolute_url()))
    for offer, setup in [("usual", Setup()), ("usual", Setup()), ("last", OURS)]:
        assert "Saved." in choose(host, table, offer=offer)
        assert Setup.of_session(table) == setup
    assert Setup.of_session(another(host)) == OURS


def test_one_tap_on_classic_does_not_lose_what_the_group_wrote(host):
    choose(host, another(host), offer="usual")
    assert Setup.of_session(another(host)) == Setup({"own_rules": ["No names"]})


def test_after_classic_there_is_nothing_to_say(host):
    choose(host, another(host), preset="party", own_rules="")
    choose(host, another(host), offer="usual")
    table = another(host)
    assert Setup.of_session(table) == Setup()
    assert SAID not in words_of(host.get(table.get_absolute_url()))
    assert "no longer on offer" in choose(host, table, offer="last")


def test_bots_and_other_games_neither_get_them_nor_wipe_them(host):
    assert Setup.of_session(table_at(host.post("/play/president/"))) == Setup()
    assert Setup.of_session(another(host, "abroasta")) == Setup()
    assert Setup.of_session(another(host)) == OURS


def test_a_listed_table_gets_no_written_rules_and_the_next_private_one_does(host):
    listed = another(host, listed="on")
    assert Setup.of_session(listed) == Setup(PARTY, turn_seconds=15, listed=True)
    choose(host, listed, preset="party", turn_seconds=15, listed="on")
    assert Setup.of_session(another(host)) == OURS


def test_classic_keeps_a_table_family_friendly(host, session):
    choose(host, session, preset="party", family_friendly="on")
    choose(host, table := another(host), offer="usual")
    assert Setup.of_session(table) == Setup(family_friendly=True)


@pytest.mark.usefixtures("one_server")
def test_they_stay_with_whoever_chose_them_when_hosting_passes_on(table):
    live = table()
    north, east = (browser_of(tab.player) for tab in live.tabs[:2])
    choose(north, live.session, preset="party")
    assert "Only the host" in choose(east, live.session, preset="daifugo")
    assert "Only the host" in choose(east, live.session, offer="usual")
    live.host.send(do="leave")
    assert (another(north).options, another(east).options) == (PARTY, {})


def test_they_follow_a_guest_to_an_account_and_go_with_it(host, make_player):
    account = make_player("Ann")
    merge_players(Player.objects.get(display_name="North"), account)
    assert Setup.of_session(another(browser_of(account))) == OURS
    assert "No names" in str(data_of(account)["accounts.player"])
    delete_account(account)
    assert Player.objects.get(pk=account.pk).table_settings == {}
