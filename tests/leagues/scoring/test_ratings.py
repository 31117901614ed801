from random import Random
from statistics import fmean

import pytest

from leagues.scoring.ratings import Rating, rate


def after(orders):
    ratings = {}
    for order in orders:
        ratings |= rate(ratings, {who: place for place, who in enumerate(order, 1)})
    return ratings


def test_joint_winners_gain_equally_and_more_than_third_place():
    rated = rate({}, dict(enumerate([1, 1, 3, 4, 5])))
    assert rated[0] == rated[1]
    assert rated[0].mu > rated[2].mu > rated[3].mu > rated[4].mu
    assert rated[0].mu > 25


@pytest.mark.parametrize("seed", range(3))
def test_200_sessions_of_pure_chance_leave_the_mean_rating_near_25(seed):
    chance = Random(seed)
    ratings = after(chance.sample(range(10), chance.randint(2, 8)) for _ in range(200))
    assert abs(fmean(rating.mu for rating in ratings.values()) - 25) < 1.5


def test_a_rating_is_provisional_until_it_has_been_tested():
    chance = Random(1)
    assert Rating().provisional
    assert after([range(5)] * 3)[0].provisional
    assert not after(chance.sample(range(5), 5) for _ in range(20))[0].provisional
