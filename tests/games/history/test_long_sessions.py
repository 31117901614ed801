"""A session's page reads only the rounds that it shows, and adds up all of them."""

from random import Random

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from games.history import totals
from games.models import Placing, ScoreSheet
from games.rules import ranking
from games.scorekeeper.corrections import remove_round
from games.sheets import load_sheets
from games.views import sessions
from tests.games.history.long_sessions import lengthen
from tests.leagues.evenings import played, simulated


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(totals, "CACHED_EVERY", 4)
    monkeypatch.setattr(sessions, "ROUNDS_A_PAGE", 3)


@pytest.fixture
def people(make_player):
    return [make_player(name) for name in ("North", "East", "South", "West", "Late")]


@pytest.fixture
def look(visit, people):
    client = visit(people[0])
    return lambda session, page=1: client.get(f"/sessions/{session.pk}/", {"page": page})


def figures(page):
    return {row.seat.number: (row.place, row.percent_beaten) for row in page.context["rows"]}


def by_the_rules(session):
    [sheet] = load_sheets([session])
    shares = ranking.mean_shares(sheet.rounds)
    return {seat: (place, 100 * shares[seat]) for seat, place in sheet.places().items()}


def test_shares_are_the_rules_own_with_ties_and_people_coming_and_going(people, look):
    chance = Random(1)
    orders = [chance.sample(people, size) for size in (5, 4, 3, 5, 1, 4, 5, 2, 4, 5, 3)]
    session = played(None, *orders, settle=False)
    Placing.objects.filter(round__number__in=[2, 10], place=3).update(place=2)
    assert figures(look(session)) == figures(look(session, 2)) == by_the_rules(session)


def test_a_later_page_has_the_totals_and_its_chart_carries_the_earlier_scores(people, look):
    session = lengthen(simulated(None, "abroasta", people[:4], settle=False), 18)
    [sheet], page = load_sheets([session]), look(session, 3)
    assert list(page.context["page"]) == [7, 8, 9]
    rows = page.context["rows"]
    assert {row.seat.number: row.total for row in rows} == ranking.totals(sheet.rounds)
    assert {row.seat.number: row.place for row in rows} == sheet.places()
    drawn = [[point.value for point in each.points] for each in page.context["chart"].series]
    after = [ranking.totals(sheet.rounds[:number]) for number in (6, 7, 8, 9)]
    assert drawn == [[sums[seat] for sums in after] for seat in range(4)]


def test_the_totals_follow_a_new_round_and_a_corrected_sheet(people, look):
    session = played(None, *[people] * 4, people[::-1], source="scored", settle=False)
    ScoreSheet.objects.create(session=session)
    seen = [look(session)]
    lengthen(session, 6)
    seen.append(look(session))
    assert figures(seen[-1]) == by_the_rules(session)
    remove_round(session, 1, version=0)
    lengthen(session, 6)
    seen.append(look(session))
    assert figures(seen[-1]) == by_the_rules(session)
    assert len({page.context["stamp"] for page in seen}) == 3


def test_ten_times_the_rounds_fetch_no_more_rows(people, look):
    def cost(rounds):
        session, rows = lengthen(played(None, people, people[::-1], settle=False), rounds), []

        def count(sender, **kwargs):
            rows.append(sender)

        look(session)
        post_init.connect(count)
        with CaptureQueriesContext(connection) as queries:
            look(session)
        post_init.disconnect(count)
        of_placings = [each["sql"] for each in queries if '"games_placing"."place"' in each["sql"]]
        assert of_placings
        assert not any(f"BETWEEN 1 AND {rounds}" in sql for sql in of_placings)
        return len(rows), len(queries)

    assert cost(12) == cost(120)
