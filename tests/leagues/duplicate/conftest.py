import pytest

from tests.games.live.conftest import venue  # noqa: F401
from tests.leagues.views.test_nights import crowd, planned


@pytest.fixture
def night(league):
    return planned(league, same_deals=True)


@pytest.fixture
def people(league, make_player):
    return crowd(league, make_player, 16)
