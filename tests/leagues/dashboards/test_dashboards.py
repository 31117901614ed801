import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import Player
from games.models import Club, Placing, RoundStats
from leagues import tasks
from leagues.actions.rulings import rule
from leagues.dashboards import results
from leagues.ledger.filing import file_outdated
from leagues.models import Result
from tests.leagues.evenings import MONDAY, found, played, simulated

WEEK = timedelta(weeks=1)
# For a page's first reader, and for the next.
QUERIES = {
    "league": (33, 20),
    "league_standings": (17, 7),
    "league_hierarchy": (14, 7),
    "league_rivals": (12, 7),
    "league_records": (17, 7),
    "league_results": (11, 7),
    "player": (23, 9),
    "session": (25, 25),
}


@pytest.fixture
def see(league, cast, visit):
    client = visit(cast.ann)

    def see(name, key=None, **query):
        response = client.get(reverse(name, args=[key or league.slug]), query)
        assert response.status_code == 200
        return response

    return see


def ranking(page):
    return [(row.player.name, row.points, row.movement) for row in page.context["standings"]]


def lines(chart):
    return {series.name: [point.value for point in series.points] for series in chart.series}


def test_each_page_asks_the_same_few_queries_however_much_was_played(league, cast, four, see):
    for weeks in (range(2), range(2, 12)):
        for week in weeks:
            played(league, four, at=MONDAY + week * WEEK)
        simulated(league, "abroasta", four, at=MONDAY + weeks[-1] * WEEK)
        session = simulated(league, "president", four, at=MONDAY + weeks[-1] * WEEK)
        asked = {}
        for name in QUERIES:
            for _ in ("the first reader", "the next"):
                with CaptureQueriesContext(connection) as queries:
                    see(name, {"player": cast.ann.pk, "session": session.pk}.get(name))
                asked[name] = (*asked.get(name, ()), len(queries))
        assert asked == QUERIES


@pytest.mark.parametrize("name", ["standings", "hierarchy", "rivals", "records", "results"])
def test_an_empty_dashboard_says_what_to_do(see, name):
    assert "Play a session" in see(f"league_{name}").text


def test_the_filter_in_the_address_picks_game_season_and_dates(league, cast, see):
    played(league, [cast.ann, cast.bob])
    played(league, [cast.bob, cast.cat, cast.ann], at=MONDAY + WEEK)
    played(league, [cast.cat, cast.ann], at=MONDAY + 20 * WEEK)
    assert ranking(see("league_standings")) == [("Ann", 10, 0), ("Bob", 10, 1), ("Cat", 5, 0)]
    assert ranking(see("league_standings", season="all"))[0] == ("Cat", 15, 2)
    dates = {"since": "2025-03-10", "until": "2025-03-10"}
    assert ranking(see("league_standings", **dates)) == [
        ("Bob", 10, 0),
        ("Cat", 5, 0),
        ("Ann", 0, 0),
    ]
    assert ranking(see("league_standings", game="abroasta")) == []
    assert see("player", cast.ann.pk, **dates).context["totals"].sessions == 1


@pytest.mark.parametrize(
    "query", [{"since": "soon"}, {"until": "0001-01-01"}, {"season": "0"}, {"game": "\0"}]
)
def test_a_filter_that_is_not_understood_is_reported(league, four, see, query):
    played(league, four)
    assert "errorlist" in see("league_standings", **query).text


def test_standings_show_movement_the_tie_break_and_the_race(league, cast, see):
    played(league, [cast.bob, cast.cat])
    played(league, [cast.ann, cast.cat], at=MONDAY + WEEK)
    played(league, [cast.ann, cast.bob], at=MONDAY + 2 * WEEK)
    played(league, [cast.bob, cast.dan], at=MONDAY + 2 * WEEK)
    page = see("league_standings")
    assert ranking(page)[:2] == [("Ann", 20, 0), ("Bob", 20, -1)]
    assert "Head-to-head +1" in page.text
    assert "Head-to-head +1" in see("league_standings", season="all").text
    assert lines(page.context["chart"])["Ann"] == [0, 10, 20]
    assert lines(see("league_hierarchy").context["chart"])["Bob"] == [1, 2]


def test_a_long_race_is_drawn_from_a_sample_with_exact_figures(league, cast, see):
    for day in range(25):
        played(league, [cast.ann, cast.bob], at=MONDAY + day * WEEK, settle=False)
    tasks.catch_up()
    assert lines(see("league_standings", season="all").context["chart"])["Ann"] == [
        *range(10, 251, 20)
    ]


def test_a_players_titles_reigns_and_climbs(league, cast, four, see):
    low = [*four[1:], cast.ann]
    played(league, low, four, four, four, low)
    page = see("player", cast.ann.pk)
    figures = page.context["panels"]["main"][0].figures
    assert [bar.times for bar in figures["titles"]] == [3, 0, 0, 2]
    assert dict(figures["moves"])["president"] == [2, 0, 0, 1]
    assert (figures["reign"].value, figures["climbs"].times) == ("3 rounds", 1)
    assert [bar.times for bar in page.context["places"]] == [0, 1]
    assert {strip_tags(name): met.ahead for _, name, met in page.context["rivals"]} == {
        "Bob": 0,
        "Cat": 1,
        "Dan": 1,
    }


def test_stats_that_need_the_moves_are_left_out_for_a_scored_session(league, cast, four, see):
    played(league, four, source="scored")
    assert "Tricks won" not in see("player", cast.ann.pk).text
    simulated(league, "president", four)
    assert see("player", cast.ann.pk).context["figures"]["tricks_won"].rounds == 3


def test_a_players_page_adds_up_only_what_its_reader_may_see(league, cast, four, visit):
    played(league, four)
    played(found(cast.bob, cast.eve, name="Secret"), [cast.bob, cast.eve])
    played(None, [cast.ann, cast.bob])
    pages = [visit(who).get(reverse("player", args=[cast.bob.pk])) for who in (cast.bob, cast.ann)]
    assert [page.context["totals"].sessions for page in pages] == [3, 1]
    assert "Secret" not in pages[1].text
    assert pages[1].context["elsewhere"].ahead == 1
    only = visit(cast.bob).get(reverse("player", args=[cast.bob.pk]), {"league": "secret"})
    assert only.context["totals"].sessions == 1


def test_what_goes_around_counts_orders_and_what_came_back(league, cast, four, see):
    session = played(league, four, four[::-1], four, settle=False)
    for number, giver, orders in [(1, 0, {"3": 4}), (2, 3, {"0": 1}), (3, 3, {"0": 2})]:
        placing = Placing.objects.get(round__number=number, seat__number=giver)
        RoundStats.objects.create(placing=placing, orders_given=orders)
    tasks.settle_session(session.pk)
    [feud] = see("league_rivals").context["exchanges"]
    assert (feud.giver, feud.other, feud.given.orders) == (cast.ann, cast.dan, 4)
    assert (feud.returned.orders, feud.returned.paybacks, feud.given.paybacks) == (3, 3, 0)


def test_rivals_count_only_the_dates_and_the_game_asked_for(league, cast, four, see):
    for at, orders in [(MONDAY, {"3": 4}), (MONDAY + WEEK, {"2": 1})]:
        session = played(league, four, at=at, settle=False)
        placing = Placing.objects.get(round__session=session, seat__number=0)
        RoundStats.objects.create(placing=placing, orders_given=orders)
        tasks.settle_session(session.pk)
    simulated(league, "abroasta", [cast.ann, cast.dan], at=MONDAY + WEEK)

    def anns(**query):
        """Her meetings with each rival, and the orders that she gave."""
        page = see("league_rivals", **query).context
        grid = dict(page["grid"])
        cells = zip(grid, grid[cast.ann], strict=True)
        met = {who.name: sum(map(int, cell.score.split("–"))) for who, cell in cells if cell.score}
        return met, [(feud.other.name, feud.given.orders) for feud in page["exchanges"]]

    assert anns() == ({"Bob": 2, "Cat": 2, "Dan": 3}, [("Dan", 4), ("Cat", 1)])
    assert anns(since="2025-03-04") == ({"Bob": 1, "Cat": 1, "Dan": 2}, [("Cat", 1)])
    assert anns(game="president")[0] == {"Bob": 2, "Cat": 2, "Dan": 2}
    assert anns(game="abroasta") == ({"Dan": 1}, [])


def test_records_belong_to_the_first_to_set_them_within_the_dates(league, cast, four, see):
    played(league, four, four)
    played(league, four[::-1], four[::-1], at=MONDAY + WEEK)
    for query, holder in (({}, cast.ann), ({"since": "2025-03-04"}, cast.dan)):
        [reign] = see("league_records", **query).context["feats"]
        assert (reign.value, reign.holders) == ("2 rounds", [holder])


def test_a_family_friendly_league_names_no_asshole(league, cast, four, see):
    session = simulated(league, "president", four)
    Club.objects.update(family_friendly=True)
    for name in QUERIES:
        assert (
            "asshole"
            not in see(name, {"player": cast.ann.pk, "session": session.pk}.get(name)).text.lower()
        )


def test_results_turn_their_pages_without_losing_one(league, four, see, monkeypatch):
    monkeypatch.setattr(results, "RESULTS_A_PAGE", 2)
    sessions = [played(league, four).pk for _ in range(3)]
    first = see("league_results").context
    second = see("league_results", before=first["more_after"]).context
    assert [result.pk for result in first["results"] + second["results"]] == sessions[::-1]
    assert second["more_after"] is None


def test_an_open_page_is_sent_again_only_when_a_result_has_come(league, cast, four, visit):
    client, url = visit(cast.ann), league.get_absolute_url()
    seen = {"Seen-Stamp": client.get(url).context["stamp"]}
    assert client.get(url, headers=seen).status_code == 204
    played(league, four)
    assert "6.67" in client.get(url, headers=seen).text


def test_csv_opens_in_excel_with_accents_and_runs_no_formula(league, cast, four, see):
    for player, name in zip(four, ["Zoë, Jr", "=1+1", "Sam", "sam"], strict=True):
        Player.objects.filter(pk=player.pk).update(display_name=name)
    played(league, four)
    files = [see(f"league_{name}_csv").content for name in ("standings", "results")]
    assert all(file.startswith(b"\xef\xbb\xbf") for file in files)
    standings, played_ = (list(csv.reader(file.decode("utf-8-sig").splitlines())) for file in files)
    assert [row[1:3] for row in standings[1:]] == [
        ["Zoë, Jr", "10.00"],
        ["'=1+1", "6.67"],
        ["Sam", "3.33"],
        ["sam (2)", "0.00"],
    ]
    assert played_[2][:2] + played_[2][3:] == [
        "2025-03-03",
        "President",
        "'=1+1",
        "2",
        "6.67",
        "Season 1",
        "6.67",
    ]


def test_someone_who_has_never_played_is_told_how_to_start(cast, visit):
    page = visit(cast.eve).get(reverse("player", args=[cast.eve.pk]))
    assert "Nothing to look back on yet" in page.text


def test_pages_stay_whole_while_a_voided_result_is_being_recounted(league, cast, four, see):
    rule(played(league, four), "void", cast.ann, "Misdeal")
    list(file_outdated(Result.objects.all()))
    for name in ("standings", "hierarchy", "rivals", "records", "results"):
        assert "being brought up to date" in see(f"league_{name}").text
    assert see("player", cast.ann.pk).context["recent"] == []


def test_standings_download_while_a_corrected_result_is_being_recounted(league, cast, see):
    session = played(league, [cast.ann, cast.bob])
    session.seats.filter(player=cast.bob).update(player=cast.cat)
    Result.objects.update(owed=True)
    list(file_outdated(Result.objects.all()))
    assert "2,Bob,0.00" in see("league_standings_csv").text


def test_a_page_after_a_session_that_cannot_exist_is_the_first(league, four, see):
    played(league, four)
    assert len(see("league_results", before=10**30).context["results"]) == 1


def test_a_tie_is_broken_only_by_meetings_within_the_dates(league, cast, see):
    for _ in range(2):
        played(league, [cast.ann, cast.bob])
    played(league, [cast.bob, cast.ann], at=MONDAY + WEEK)
    played(league, [cast.ann, cast.cat], at=MONDAY + WEEK)
    rows = see("league_standings", since=(MONDAY + WEEK).date()).context["standings"]
    assert [(row.player.name, row.head_to_head) for row in rows[:2]] == [("Bob", 1), ("Ann", -1)]
