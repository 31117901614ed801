"""A league's season length, ending a season early, and what holds its champion up."""

from datetime import UTC, date, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.models import GameSession
from games.scorekeeper.lifecycle import open_sheet
from games.tables import open_table
from leagues import tasks
from leagues.actions.rulings import rule
from leagues.dashboards.standings import honours
from leagues.models import League
from tests.forms import form_on, words_of
from tests.leagues.evenings import played

HOME = "/leagues/kitchen-table/"
EVENING = datetime(2025, 3, 10, 21, tzinfo=UTC)


@pytest.fixture(autouse=True)
def in_march(move_clock):
    move_clock(seconds=(EVENING - timezone.now()).total_seconds())


@pytest.fixture
def end_form(visit, cast, league):
    address = f"{HOME}seasons/{league.seasons.first().pk}/end/"
    assert address in visit(cast.bob).get(f"{HOME}settings/").text
    return lambda button: form_on(visit(cast.bob), address, button)


def dates(league):
    return [f"{each.starts_on:%m-%d} {each.ends_on:%m-%d}" for each in league.seasons.all()]


def champions(league):
    tasks.settle_club(league.club_id)
    return [row.player.name for row in honours(league)]


@pytest.mark.parametrize("first_day", ["2025-03-01", "2019-01-01"])
def test_a_season_cut_short_or_stretched_leaves_the_next_its_length(league, cast, visit, first_day):
    form = form_on(visit(cast.bob), f"{HOME}seasons/{league.seasons.get().pk}/", "Save")
    form.send(starts_on=first_day, ends_on="2025-03-01")
    tasks.keep_calendar()
    assert dates(league)[1:] == ["03-02 06-01"]


def test_the_league_chooses_how_long_later_seasons_are(league, cast, visit, move_clock):
    form_on(visit(cast.bob), f"{HOME}settings/", "Save").send(season_length="P6W")
    visit(cast.bob).post(f"{HOME}settings/", {"name": "Attic", "time_zone": "UTC"})
    move_clock(days=85)
    tasks.keep_calendar()
    assert dates(league) == ["03-01 05-31", "06-01 07-12"]


@pytest.mark.parametrize(
    ("last_days", "length"),
    [
        (["2025-03-31"], "P1M"),
        (["2026-02-28"], "P12M"),
        (["2025-04-11"], "P6W"),
        (["2025-04-30", "2025-05-01"], "P2M"),
        (["2025-05-31", "2025-08-31", "2025-09-14"], "P3M"),
        (["2025-03-30"], "P1M"),
        (["2025-03-10"], "P1W"),
        (["2031-02-28"], "P3M"),
    ],
)
def test_an_upgrade_keeps_the_length_that_a_league_meant(league, last_days, length):
    league.seasons.all().delete()
    first_day = date(2025, 3, 1)
    for last_day in map(date.fromisoformat, last_days):
        league.seasons.create(name="Old", starts_on=first_day, ends_on=last_day)
        first_day = last_day + timedelta(1)
    import_module("leagues.migrations.0005_season_length").keep_each_leagues_rhythm(apps, None)
    assert League.objects.get().season_length == length


def test_ending_it_now_names_the_champion_and_starts_the_next(league, four, end_form):
    played(league, four)
    for form in [end_form("End it now") for _ in range(2)]:
        assert "Season 1 is over" in form.send().text
    assert dates(league) == ["03-01 03-09", "03-10 06-09"]
    assert champions(league) == ["Ann"]


def test_after_a_game_today_it_ends_tonight(league, four, end_form, move_clock):
    stale = end_form("End it now")
    played(league, four, at=EVENING - timedelta(hours=1))
    assert "has not been ended" in stale.send().text
    assert "games count until midnight" in end_form("End it tonight").send().text
    assert champions(league) == []
    move_clock(hours=4)
    tasks.keep_calendar()
    assert champions(league) == ["Ann"]


def test_a_season_that_was_planned_next_starts_sooner(league, cast, visit, end_form):
    form_on(visit(cast.bob), f"{HOME}seasons/new/", "Save").send()
    end_form("End it now").send()
    assert dates(league) == ["03-01 03-09", "03-10 08-31"]


def test_a_season_of_one_day_names_the_day_once(league, cast, visit):
    league.seasons.update(starts_on=EVENING.date(), ends_on=EVENING.date())
    assert ">10 Mar 2025<" in visit(cast.dan).get(HOME).text
    assert "End the season" not in visit(cast.bob).get(f"{HOME}settings/").text


def test_the_home_page_says_what_holds_the_champion_up(league, cast, four, visit, end_form):
    played(league, four)
    unapproved = played(league, four, source="scored")
    rule(unapproved, "hold", None)
    live, sheet = (
        open_table("abroasta", cast.cat, club=league.club),
        open_sheet(league.club, "president", cast.cat, four),
    )
    under_way = GameSession.objects.filter(pk__in=[live.pk, sheet.pk])
    under_way.update(started_at=EVENING - timedelta(days=1))
    end_form("End it now").send()
    assert champions(league) == []
    words = words_of(visit(cast.dan).get(HOME))
    assert "A table of Abroasta has not ended" in words
    assert "A score sheet for President is still open" in words

    under_way.delete()
    assert champions(league) == []
    assert "waits for an organiser to approve" in visit(cast.dan).get(HOME).text
    rule(unapproved, "approve", cast.bob)
    assert champions(league) == ["Ann"]
    assert "Who wins" not in visit(cast.dan).get(HOME).text


def test_a_season_in_which_nobody_played_enough_says_so(league, cast, four, visit, end_form):
    league.seasons.update(ranking="average")
    played(league, four)
    end_form("End it now").send()
    assert champions(league) == []
    assert "nobody played the 5 sessions" in visit(cast.dan).get(HOME).text
