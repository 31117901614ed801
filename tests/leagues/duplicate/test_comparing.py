"""The page that compares those who held the same hand."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues import tasks
from tests.forms import words_of
from tests.leagues.duplicate.steps import (
    begin,
    cards_on,
    end,
    hands_page,
    percentages,
    score,
    seat,
)
from tests.leagues.views.test_nights import crowd, planned
from tests.open_pages import is_outdated


@pytest.fixture
def read(night, visit, cast):
    return lambda sitting=1, **query: visit(cast.cat).get(hands_page(night, sitting), query)


def play(night, *tables, **options):
    """Each table is its players, and then its rounds."""
    made = seat(night, *(players for players, *_ in tables))
    begin(*made)
    for session, (_, *rounds) in zip(made, tables, strict=True):
        score(session, *rounds, **options if session == made[0] else {})
    end(*made)
    return made


def test_holders_are_ranked_by_the_share_of_their_table_that_they_beat(night, people, read):
    tables = play(
        night,
        (people[:4], [1, 2, 3, 4]),
        (people[4:8], [1, 3, 4, 2]),
        (people[8:13], [2, 3, 5, 1, 4]),
    )
    page = read()
    # By chair: two firsts tie; 3rd of 5 lies between 2nd and 3rd of 4; two lasts tie.
    assert percentages(page) == {
        "P0": 75,
        "P4": 75,
        "P8": 0,
        "P1": 100,
        "P9": 50,
        "P5": 0,
        "P2": 100,
        "P6": 25,
        "P10": 25,
        "P11": 100,
        "P7": 50,
        "P3": 0,
    }
    assert "Table 3 differed in size, so 1 of its hands was held nowhere else." in words_of(page)
    assert sorted(cards_on(page)) == sorted(
        card for hand in tables[2].events.get().data["hands"] for card in hand
    )
    assert all(reverse("replay", args=[table.pk, 1]) in page.text for table in tables)


def test_abroasta_goes_by_score_and_says_what_it_could_not_compare(league, people, visit, cast):
    night = planned(league, game="abroasta", same_deals=True)
    play(
        night,
        (people[:2], [10, 20], [5, 6]),
        (people[2:4], [9, 30]),
        (people[4:7], [1, 2, 3]),
    )
    first, second = (visit(cast.cat).get(hands_page(night), {"round": n}) for n in (1, 2))
    assert percentages(first) == {"P0": 0, "P2": 100, "P1": 100, "P3": 0}
    assert "Only table 3 had 3 players" in words_of(first)
    assert "Table 2 ended without finishing this round." in words_of(second)


def test_a_stand_in_cancels_no_round_and_wins_nobody_a_ranking(night, people, read):
    away = {(0, 1), (1, 1), (1, 2)}
    one, _ = play(
        night,
        (people[:4], [4, 1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4]),
        (people[4:8], *[[2, 4, 1, 3]] * 3),
        stood_in=away,
    )
    one.seats.filter(number=2).update(player=None, bot="casual", bot_name="Otter")
    page = read()
    assert percentages(page) == {"P0": 66.7, "P4": 33.3, "P3": 16.7, "P7": 83.3}
    assert "Otter Table 1 · bot" in words_of(page)
    assert "P0 Table 1 · with a stand-in" in words_of(page)


def test_a_void_table_scores_nothing(night, people, read, visit, cast):
    one, *_ = play(night, *((people[n : n + 4], *[[1, 2, 3, 4]] * 3) for n in (0, 4, 8)))
    tasks.settle_session(one.pk)
    page = read()
    ruling = reverse("league_ruling", args=[night.league.slug, one.pk])
    visit(cast.bob).post(ruling, {"kind": "void", "reason": "They peeked"})
    tasks.settle_session(one.pk)
    assert is_outdated(page)
    assert (len(percentages(page)), len(percentages(read()))) == (12, 8)
    assert "table 1 is void" in words_of(read())


def test_sittings_are_ranked_apart_and_together(night, people, read):
    play(night, (people[:4], [1, 2, 3, 4]), (people[4:8], [4, 3, 2, 1]))
    play(night, (people[:4], [4, 3, 2, 1]), (people[4:8], [1, 2, 3, 4]))
    assert (percentages(read(1))["P0"], percentages(read(2))["P0"]) == (100, 0)
    assert words_of(read(2)).partition("All the sittings together")[2].count("50.0%") == 8
    assert read(3).status_code == 404
    assert [read(round=odd).status_code for odd in ("x", "-1", "9" * 30)] == [200] * 3


def test_it_follows_the_tables_as_they_finish(night, people, visit):
    one, two = seat(night, people[:4], people[4:8])
    begin(one, two)
    score(one, [1, 2, 3, 4])
    mine = visit(people[0])
    assert not is_outdated(sealed := mine.get(hands_page(night)))
    end(one)
    assert is_outdated(sealed)
    assert "Table 2 has not finished this round." in words_of(early := mine.get(hands_page(night)))
    score(two, [2, 1, 3, 4])
    assert is_outdated(early)
    assert percentages(mine.get(hands_page(night)))["P0"] == 100


def test_eight_tables_cost_no_more_queries_than_two(league, night, make_player, cast, visit):
    people, cat, costs = crowd(league, make_player, 32), visit(cast.cat), []
    for sitting, (tables, rounds) in enumerate([(2, 1), (8, 5)], 1):
        play(night, *((people[4 * n :][:4], *[[1, 2, 3, 4]] * rounds) for n in range(tables)))
        with CaptureQueriesContext(connection) as queries:
            assert len(percentages(cat.get(hands_page(night, sitting)))) == 4 * tables
        costs.append(len(queries))
    assert costs[1] <= costs[0] < 20
