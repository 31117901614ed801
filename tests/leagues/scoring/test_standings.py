from datetime import date, timedelta
from fractions import Fraction

import pytest

from leagues.scoring.points import points_for
from leagues.scoring.seating import split
from leagues.scoring.standings import Method, Outcome, standings_of

MONDAY = date(2025, 3, 3)
A, B, C, D, E = range(5)


def table(*orders, apart=7, method=None, game="president"):
    outcomes = [
        Outcome(MONDAY + timedelta(n * apart), game, {who: p for p, who in enumerate(order, 1)})
        for n, order in enumerate(orders)
    ]
    return {row.player: row for row in standings_of(outcomes, method)}


def verdicts(rows, *players):
    assert len({rows[who].points for who in players}) == 1
    return [(rows[who].rank, rows[who].tie_break) for who in players]


def test_points_are_exact_and_a_tie_is_worth_half():
    assert points_for({A: 1, B: 2, C: 3, D: 4}) == {
        A: 10,
        B: Fraction(20, 3),
        C: Fraction(10, 3),
        D: 0,
    }
    assert points_for({A: 1, B: 1, C: 3}) == {A: Fraction(15, 2), B: Fraction(15, 2), C: 0}


def test_only_the_best_three_of_a_week_count():
    week = [(B, A), (A, B), (A, B), (A, B), (A, B), (A, B), (A, B)]
    assert table(*week, apart=1)[A].points == 30
    assert table(*week, (A, B), apart=1)[A].points == 40
    assert table(*week, apart=1, method=Method(cap=None))[A].points == 60


def test_each_game_has_its_own_cap():
    outcomes = [Outcome(MONDAY, game, {A: 1, B: 2}) for game in ["president", "abroasta"] * 4]
    assert standings_of(outcomes)[0].points == 60


def test_an_average_ranks_only_those_with_enough_sessions():
    rows = table((C, A, B), (A, B), method=Method(by_average=True, cap=None, fewest_sessions=2))
    assert [(r.player, r.rank, r.points) for r in rows.values()] == [
        (A, 1, 7.5),
        (B, 2, 0),
        (C, None, 10),
    ]


def test_a_two_way_tie_goes_to_more_wins():
    rows = table((A, C), (C, B, D), (C, B, D))
    assert verdicts(rows, A, B) == [(2, "wins"), (3, "wins")]


def test_a_two_way_tie_on_wins_goes_to_head_to_head():
    rows = table((A, B), (B, C))
    assert verdicts(rows, A, B) == [(1, "head_to_head"), (2, "head_to_head")]
    assert (rows[A].head_to_head, rows[B].head_to_head) == (1, -1)


def test_a_three_way_tie_counts_only_meetings_among_the_three():
    rows = table((A, B), (B, C), (C, D), (D, A), (D, A), (D, A))
    assert verdicts(rows, A, B, C) == [
        (2, "head_to_head"),
        (3, "head_to_head"),
        (4, "head_to_head"),
    ]


def test_a_three_way_circle_shares_its_rank():
    rows = table((A, B), (B, C), (C, A), (D, E), (D, E))
    assert verdicts(rows, A, B, C) == [(2, "shared")] * 3
    assert [(rows[who].rank, rows[who].tie_break) for who in (D, E)] == [(1, ""), (5, "")]


def test_a_shared_first_place_is_a_win_for_both():
    rows = standings_of([Outcome(MONDAY, "abroasta", {A: 1, B: 1, C: 3})])
    assert [(row.rank, row.wins) for row in rows] == [(1, 1), (1, 1), (3, 0)]


@pytest.mark.parametrize(("fewest", "most"), [(4, 12), (2, 24), (4, 5)])
def test_a_night_splits_into_legal_tables_of_near_equal_size(fewest, most):
    for people in range(60):
        tables = split(range(people), fewest, most)
        sizes = [len(each) for each in tables]
        if people < fewest or (most == 5 and people in (6, 7, 11)):
            assert tables == []
            continue
        assert [who for each in tables for who in each] == list(range(people))
        assert fewest <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
