"""Two organisers with the same page open, or one with two tabs."""

from datetime import date

import pytest

from games.models import Club
from leagues import tasks
from leagues.models import League, Ruling
from tests.forms import form_in, form_on, words_of
from tests.leagues.evenings import played


@pytest.fixture
def two_tabs(visit, cast, league):
    def two_tabs(page, button):
        address = page if page.startswith("/") else f"/leagues/{league.slug}/{page}"
        return [form_on(visit(cast.ann), address, button) for _ in range(2)]

    return two_tabs


def test_settings_change_only_what_was_changed_on_that_page(two_tabs, league):
    Club.objects.update(is_public=True)
    first, stale = two_tabs("settings/", "Save")
    first.send(is_public="False", family_friendly="on", season_length="P6W")
    assert "are saved" in stale.send(about="Since 2019").text
    league = League.objects.get()
    assert (league.about, league.season_length) == ("Since 2019", "P6W")
    assert (league.club.is_public, league.club.family_friendly) == (False, True)


def test_a_clash_is_named_and_nothing_typed_is_lost(two_tabs):
    first, stale = two_tabs("settings/", "Save")
    first.send(name="Attic", time_zone="Asia/Tokyo")
    page = stale.send(name="Cellar", about="Since 2019")
    assert "Nothing is saved yet: “Name” (now Attic) changed" in words_of(page)
    assert Club.objects.get().name == "Attic"
    form_in(page, "Save").send()
    league = League.objects.get()
    assert (league.name, league.about, league.time_zone) == ("Cellar", "Since 2019", "Asia/Tokyo")


def test_the_same_change_from_both_pages_is_no_clash(two_tabs):
    for form in two_tabs("settings/", "Save"):
        assert "are saved" in form.send(name="Attic", is_public="True").text


def test_table_rules_keep_the_other_pages_changes(two_tabs):
    first, stale = two_tabs("rules/president/", "Save")
    first.send(preset="own", revolution="on", turn_seconds="")
    stale.send(rounds=9)
    setup = Club.objects.get().table_settings["president"]
    assert (setup["options"], setup["turn_seconds"]) == ({"rounds": 9, "revolution": True}, None)


def test_a_season_keeps_the_other_pages_changes(two_tabs, league):
    first, stale = two_tabs(f"seasons/{league.seasons.get().pk}/", "Save")
    first.send(ends_on="2025-04-30", weekly_cap="")
    stale.send(name="Spring")
    saved = league.seasons.values_list("name", "ends_on", "weekly_cap").get()
    assert saved == ("Spring", date(2025, 4, 30), None)


def test_two_pages_add_one_season(two_tabs, league):
    first, stale = two_tabs("seasons/new/", "Save")
    first.send()
    assert "overlap Season 2" in stale.send().text
    assert league.seasons.count() == 2


@pytest.mark.parametrize("button", ["Save", "Delete"])
def test_a_season_that_was_deleted_meanwhile_is_said_to_be(two_tabs, league, button):
    tasks.keep_calendar()
    page = f"seasons/{league.seasons.last().pk}/"
    stale = two_tabs(page, button)[0]
    two_tabs(page, "Delete")[0].send()
    assert "no longer there" in stale.send().text
    assert league.seasons.count() == 1


def test_a_second_void_is_not_said_to_be_recorded(two_tabs, league, four):
    first, stale = two_tabs(f"/sessions/{played(league, four).pk}/", "Void")
    first.send(reason="A misdeal")
    assert "already void" in stale.send(reason="A dead phone").text
    assert Ruling.objects.get().reason == "A misdeal"


def test_a_link_can_be_revoked_from_both(league, two_tabs):
    league.invitations.create()
    for form in two_tabs("members/", "Revoke"):
        assert "no longer works" in form.send().text


def test_two_pages_plan_one_weekly_night(two_tabs, league):
    first, stale = two_tabs("nights/", "Plan it")
    first.send(day="2150-01-08", weekly="on")
    assert stale.send(day="2150-01-08", weekly="on").context["night"] == league.nights.get()
    assert "planned already" in stale.send(day="2150-01-01").text
    stale.send(day="2150-01-08", note="Online")
    assert league.nights.count() == 2
