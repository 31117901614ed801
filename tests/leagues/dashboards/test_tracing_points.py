"""A total can be traced to its results, on the pages and in the downloads."""

import csv
import html
import re
from datetime import date, timedelta
from fractions import Fraction
from random import Random

import pytest
from django.db import connection
from django.urls import reverse

from leagues.models import Line
from tests.leagues.evenings import MONDAY, played
from tests.leagues.pages import markup_of

DAY = timedelta(days=1)


@pytest.fixture
def week(league, cast):
    """From Monday to Friday, Ann takes 5, 10, 5, 0 and 10 points."""
    ann, bob, cat = cast.ann, cast.bob, cast.cat
    orders = [[bob, ann, cat], [ann, bob, cat], [cat, ann, bob], [bob, cat, ann], [ann, cat, bob]]
    return [played(league, order, at=MONDAY + n * DAY) for n, order in enumerate(orders)]


@pytest.fixture
def get(cast, visit):
    return visit(cast.bob).get


@pytest.fixture
def download(league, get):
    def download(name, **query):
        file = get(reverse(f"league_{name}_csv", args=[league.slug]), query).content
        return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))

    return download


def behind_anns_total(league, cast, get, **query):
    standings = get(reverse("league_standings", args=[league.slug]), query).text
    [link] = re.findall(rf'href="(/players/{cast.ann.pk}/sessions/.*?)"', standings)
    return markup_of(get(html.unescape(link)))


def struck(text):
    return re.findall(r"<s>(.*?)</s>", text)


def test_a_total_leads_to_its_results_with_the_dropped_ones_marked(league, cast, week, get):
    page = behind_anns_total(league, cast, get)
    assert struck(page) == ["0.00", "5.00"]
    assert re.findall(r"<dd>([\d.]+)", page) == ["30.00", "5.00", "25.00"]


def test_dates_that_end_in_mid_week_know_nothing_of_later_results(league, cast, week, get):
    assert struck(behind_anns_total(league, cast, get, until="2025-03-06")) == ["0.00"]


def test_dates_that_start_in_mid_week_name_the_result_pushed_out(league, cast, week, get):
    page = behind_anns_total(league, cast, get, since="2025-03-07")
    assert re.findall(r"<dd>([\d.]+)", page) == ["10.00", "5.00", "5.00"]
    assert f'<a href="/sessions/{week[2].pk}/">5.00 on Wed 5 Mar</a>' in page


def test_a_sessions_page_marks_whose_points_were_dropped(week, get):
    pages = [get(reverse("session", args=[session.pk])).text for session in week]
    assert [struck(page) for page in pages] == [
        ["0.00"],
        ["0.00"],
        ["5.00", "0.00"],
        ["0.00"],
        ["0.00"],
    ]


def test_a_players_page_gives_the_total_and_what_was_dropped(league, cast, week, get):
    page = markup_of(get(reverse("player", args=[cast.ann.pk]), {"league": league.slug}))
    assert "25.00<small>of 30.00, after the weekly cap" in page


def test_the_results_that_are_kept_add_up_to_each_total(league, four, download):
    """Over a week that two seasons share, each with its own cap, and days in no season."""
    league.seasons.update(ends_on=date(2025, 3, 5), weekly_cap=2)
    league.seasons.create(
        name="Next", starts_on=date(2025, 3, 6), ends_on=date(2025, 3, 9), weekly_cap=1
    )
    chance = Random(7)
    for n in range(24):
        played(league, chance.sample(four, 3), at=MONDAY + n * DAY / 2)
    for season in ["all", *league.seasons.values_list("pk", flat=True)]:
        results = download("results", season=season)
        for row in download("standings", season=season):
            own = [each for each in results if each["player"] == row["player"]]
            kept = sum(Fraction(each["points kept"]) for each in own)
            assert kept == Fraction(row["points"])
            assert sum(Fraction(each["points"]) for each in own) - kept == Fraction(row["dropped"])
    assert any(row["points"] != row["points kept"] for row in results)


def test_the_standings_download_adds_the_rating_after_the_released_columns(
    league, week, download, get
):
    ann = download("standings", game="president")[0]
    assert list(ann)[:6] == ["rank", "player", "points", "sessions", "wins", "tie-break"]
    page = markup_of(get(reverse("league_standings", args=[league.slug]), {"game": "president"}))
    assert re.search(rf"<td>{ann['rating']}<((?!</td>).)*± {ann['margin']}<", page)
    both = download("standings")[0]
    assert (both["President rating"], both["Abroasta rating"]) == (ann["rating"], "")


def test_an_average_is_never_called_points(league, cast, download, get):
    league.seasons.update(ranking="average", fewest_sessions=1)
    for order in [[cast.ann, cast.bob]] * 4 + [[cast.bob, cast.ann]]:
        played(league, order)
    ann = download("standings")[0]
    assert (ann["points"], ann["average"], ann["ranked by"]) == ("40.00", "8.00", "average")
    assert "averages after each night" in get(reverse("league_standings", args=[league.slug])).text
    assert struck(behind_anns_total(league, cast, get)) == []


def test_a_download_survives_a_recount_that_lands_in_its_middle(league, cast, download):
    played(league, [cast.ann, cast.bob])
    newcomers = iter([cast.cat, cast.dan, cast.eve] * 3)

    def recount_before_each_read(execute, sql, *arguments):
        if sql.startswith("SELECT") and "leagues_line" in sql:
            Line.objects.filter(place=2).update(player=next(newcomers))
        return execute(sql, *arguments)

    with connection.execute_wrapper(recount_before_each_read):
        first, second = download("results")
    assert first["player"] == "Ann"
    assert second["player"] in ("Cat", "Dan", "Eve")
