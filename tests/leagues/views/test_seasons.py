from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.urls import reverse

from games.models import GameSession
from leagues import tasks
from leagues.actions import seasons
from leagues.actions.nights import schedule
from leagues.actions.seasons import following
from leagues.dashboards.standings import honours
from leagues.models import League, Season
from tests.forms import form_on
from tests.leagues.evenings import MONDAY, found, played, table


def post_season(client, league, season=None, **changes):
    fields = {
        "name": "Spring",
        "starts_on": "2025-03-01",
        "ends_on": "2025-05-31",
        "ranking": "total",
    }
    fields |= {"weekly_cap": 3, "fewest_sessions": 2, "fewest_members": 2}
    url = (
        reverse("league_season", args=[league.slug, season.pk])
        if season
        else reverse("league_new_season", args=[league.slug])
    )
    response = client.post(url, fields | changes)
    tasks.catch_up()
    return response


@pytest.mark.parametrize(
    ("last_day", "midnight"),
    [
        (date(2025, 3, 29), datetime(2025, 3, 29, 23, tzinfo=UTC)),
        (date(2025, 3, 30), datetime(2025, 3, 30, 22, tzinfo=UTC)),
        (date(2025, 10, 25), datetime(2025, 10, 25, 22, tzinfo=UTC)),
        (date(2025, 10, 26), datetime(2025, 10, 26, 23, tzinfo=UTC)),
    ],
)
def test_sessions_either_side_of_a_seasons_end_as_the_clocks_change(cast, last_day, midnight):
    league = found(cast.ann, cast.bob, time_zone="Europe/Paris")
    league.seasons.update(ends_on=last_day)
    seasons.save_season(seasons.following(league.seasons.get()))
    played(league, [cast.ann, cast.bob], at=midnight - timedelta(minutes=1))
    played(league, [cast.bob, cast.ann], at=midnight)
    assert table(league, season=0) == [(1, "Ann", 10), (2, "Bob", 0)]
    assert table(league, season=1) == [(1, "Bob", 10), (2, "Ann", 0)]


def test_a_week_that_two_seasons_share_has_a_cap_in_each(league, cast):
    league.seasons.update(ends_on=MONDAY.date(), weekly_cap=1)
    seasons.save_season(seasons.following(league.seasons.get()))
    for day in (0, 0, 1, 2):
        played(league, [cast.ann, cast.bob], at=MONDAY + timedelta(day))
    assert table(league, season=0)[0] == table(league, season=1)[0] == (1, "Ann", 10)


def test_an_ended_season_names_its_champion_and_the_next_follows(league, four):
    played(league, four[::-1])
    assert not honours(league)
    tasks.keep_calendar()
    assert [(row.season.name, row.player.name) for row in honours(league)] == [("Season 1", "Dan")]
    second = league.seasons.last()
    assert (second.starts_on, second.ends_on) == (date(2025, 6, 1), date(2025, 8, 31))


def test_a_season_that_does_not_renew_is_the_last(league):
    league.seasons.update(renews=False)
    tasks.keep_calendar()
    assert league.seasons.get().closed


@pytest.mark.parametrize("source", ["live", "scored"])
def test_no_champion_is_named_until_the_seasons_last_session_has_ended(league, four, source):
    played(league, four[::-1])
    late = [played(league, four, settle=False, at=MONDAY + timedelta(days=n)) for n in (1, 2)]
    GameSession.objects.filter(pk=late[1].pk).update(ended_at=None, status="playing", source=source)
    for _ in range(2):
        tasks.catch_up()
        tasks.keep_calendar()
        assert not honours(league)
    late[1].save()
    tasks.catch_up()
    tasks.keep_calendar()
    assert [row.player.name for row in honours(league)] == ["Ann"]


def test_changing_a_seasons_rules_recounts_it(league, cast, visit):
    for _ in range(4):
        played(league, [cast.ann, cast.bob])
    played(league, [cast.cat, cast.bob, cast.ann])
    client, season = visit(cast.bob), league.seasons.get()
    assert table(league)[0] == (1, "Ann", 30)
    post_season(client, league, season, weekly_cap="")
    assert table(league)[0] == (1, "Ann", 40)
    post_season(client, league, season, ranking="average")
    assert table(league) == [(1, "Ann", 8), (2, "Bob", 1), (None, "Cat", 10)]
    post_season(client, league, season, fewest_members=3)
    assert table(league)[0] == (1, "Cat", 10)
    post_season(client, league, season, starts_on="2025-04-01")
    assert table(league) == []


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"starts_on": "2025-05-31", "ends_on": "2025-06-30"}, "overlap Season 1"),
        ({"starts_on": "2025-07-01", "ends_on": "2025-06-30"}, "cannot end before"),
        ({"starts_on": "2025-07-01", "ends_on": "9999-12-31"}, "less than or equal"),
        ({"starts_on": "soon"}, "valid date"),
    ],
)
def test_impossible_dates_are_refused(league, cast, visit, changes, error):
    assert error in post_season(visit(cast.ann), league, **changes).text
    assert Season.objects.count() == 1


def test_a_deleted_season_stays_deleted_and_the_last_cannot_be(league, cast, visit):
    tasks.keep_calendar()
    client = visit(cast.ann)
    for season in league.seasons.reverse():
        client.post(reverse("league_delete_season", args=[league.slug, season.pk]))
    tasks.keep_calendar()
    assert league.seasons.get().name == "Season 1"


def test_one_broken_league_holds_up_no_others_calendar(league, cast, caplog, move_clock):
    other = found(cast.eve, name="Other")
    for each in (league, other):
        schedule(each, "president", each.today() + timedelta(1), time(20), weekly=True)
    League.objects.filter(pk=league.pk).update(time_zone="Nowhere/Known")
    move_clock(days=70)
    tasks.keep_calendar()
    assert (other.seasons.count(), other.nights.ahead().count() >= 4) == (2, True)
    assert "passed over season" in caplog.text


def test_years_before_the_first_season_do_not_count_in_the_next_ones_name(league):
    league.seasons.create(name="2023", starts_on="2023-01-01", ends_on="2023-12-31")
    assert following(league.seasons.last()).name == "Season 2"


def test_a_made_up_name_is_edited_in_german_and_stays_everyones(league, cast, visit):
    owner, season = visit(cast.ann), league.seasons.get()
    owner.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    address = reverse("league_season", args=[league.slug, season.pk])
    assert 'value="Saison 1"' in owner.get(address).text
    for typed, kept in [("Saison 7", "Season 7"), ("Saison 7 im Keller", "Saison 7 im Keller")]:
        form_on(owner, address, "Speichern").send(name=typed)
        assert league.seasons.get(pk=season.pk).name == kept
