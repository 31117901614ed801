import pytest

from games.scorekeeper.lifecycle import open_sheet
from games.tables import open_table
from tests.games.live.conftest import venue  # noqa: F401
from tests.games.television.room import Television
from tests.guards.conftest import socket  # noqa: F401
from tests.leagues.conftest import cast, four, league, no_pauses  # noqa: F401


@pytest.fixture
def television(db):
    return Television()


@pytest.fixture
def table(cast, league):  # noqa: F811
    return open_table("president", cast.ann, club=league.club, others=[cast.bob, cast.cat])


@pytest.fixture
def sheet(cast, league, four):  # noqa: F811
    return open_sheet(league.club, "president", cast.ann, four)


@pytest.fixture
def phone(visit, cast):  # noqa: F811
    """Cat's, who is a plain member."""
    return visit(cast.cat)
