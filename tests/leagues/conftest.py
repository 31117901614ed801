from types import SimpleNamespace

import pytest

from games.models import Membership
from leagues.ledger import writes
from tests.leagues.evenings import found


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(writes, "sleep", lambda seconds: None)


@pytest.fixture
def cast(make_player):
    """Ann owns the league, Bob organises, Cat and Dan are members, and Eve is an outsider."""
    return SimpleNamespace(
        **{n.lower(): make_player(n) for n in ("Ann", "Bob", "Cat", "Dan", "Eve")}
    )


@pytest.fixture
def four(cast):
    return [cast.ann, cast.bob, cast.cat, cast.dan]


@pytest.fixture
def league(cast, four):
    league = found(*four)
    cast.bob.memberships.update(role=Membership.Role.ORGANISER)
    return league
