from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.ranking import Showing, session_places
from leagues.scoring.results import league_places

ALL = range(5)


def order(*seats, away=()):
    return {seat: Showing(place, None, seat in away) for place, seat in enumerate(seats, 1)}


def scores(*points, away=()):
    return {seat: Showing(1, score, seat in away) for seat, score in enumerate(points)}


def test_president_ranks_by_the_mean_share_of_opponents_beaten():
    rounds = [order(0, 1, 2, 3), order(1, 0, 3, 2), order(1, 2, 0, 4, 3)]
    assert session_places(rounds) == {1: 1, 0: 2, 2: 3, 4: 4, 3: 5}


def test_abroasta_ranks_by_total_and_equal_totals_share_a_place():
    assert league_places([scores(5, 20, 9), scores(10, 3, 6)], ALL) == {0: 1, 2: 1, 1: 3}


def test_non_members_are_dropped_round_by_round():
    rounds = [order(0, 3, 4, 1), order(1, 0, 3, 4), order(1, 0, 3, 4)]
    assert session_places(rounds)[0] == 1
    assert league_places(rounds, {0, 1}) == {1: 1, 0: 2}


def test_leaving_while_ahead_gains_nothing():
    rounds = [order(0, 1, 2, 3, 4), *[order(1, 2, 3, 4)] * 4]
    assert league_places(rounds, ALL, left={0}) == {1: 1, 2: 2, 3: 3, 0: 4, 4: 4}


def test_what_a_bot_wins_for_someone_who_left_is_not_theirs():
    rounds = [scores(5, 8, 9), scores(5, 8, 9), scores(1, 9, 20, away={0})]
    assert league_places(rounds, ALL) == {0: 1, 1: 2, 2: 3}
    assert league_places(rounds, ALL, left={0}) == {1: 1, 0: 2, 2: 3}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.permutations(ALL), min_size=2, max_size=6), st.data())
def test_leaving_is_never_better_than_staying(orders, data):
    stays = data.draw(st.integers(1, len(orders) - 1))
    without = [[seat for seat in each if seat != 0] for each in orders[stays:]]
    staying = league_places([order(*each) for each in orders], ALL)
    leaving = league_places([order(*each) for each in orders[:stays] + without], ALL, left={0})
    assert leaving[0] >= staying[0]


def test_a_latecomer_is_ranked_only_after_half_the_rounds():
    before, after = order(0, 1, 2, 3), order(4, 0, 1, 2, 3)
    assert 4 not in league_places([before] * 3 + [after] * 2, ALL)
    assert league_places([before] * 2 + [after] * 2, ALL)[4] == 1


def test_a_latecomer_cannot_leave_to_go_unranked():
    rounds = [order(0, 1, 2, 3), order(0, 1, 2, 3, 4), *[order(0, 1, 2, 3)] * 3]
    assert league_places(rounds, ALL, left={4})[4] == 5


def test_a_stand_in_for_more_than_half_the_rounds_ranks_last():
    away, back = order(0, 1, 2, 3, away={0}), order(0, 1, 2, 3)
    assert league_places([away, away, back, back], ALL)[0] == 1
    assert league_places([away, away, back], ALL) == {1: 1, 2: 2, 3: 3, 0: 4}
