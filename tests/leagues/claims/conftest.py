import pytest

from leagues.claims.names import add_names


@pytest.fixture
def gus(league):
    """A member who is only a name."""
    return add_names(league, ["Gus"])[0]
