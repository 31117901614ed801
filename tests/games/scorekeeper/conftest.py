from types import SimpleNamespace

import pytest

from games.models import Club, Membership
from games.scorekeeper import lifecycle


@pytest.fixture
def cast(make_player):
    """Ann organises, Bob keeps the score, Cat, Dan and Fay are members, and Eve is an outsider."""
    names = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
    return SimpleNamespace(**{name.lower(): make_player(name) for name in names})


@pytest.fixture
def club(cast):
    club = Club.objects.create(name="Kitchen Table")
    club.memberships.create(player=cast.ann, role=Membership.Role.ORGANISER)
    for player in (cast.bob, cast.cat, cast.dan, cast.fay):
        club.memberships.create(player=player)
    return club


@pytest.fixture
def start(club, cast, monkeypatch):
    """Opens a sheet on which Ann, Bob, Cat and Dan have the seats 0 to 3, so that Dan deals."""
    monkeypatch.setattr(lifecycle.secrets, "randbelow", lambda players: 0)

    def start(game="president", players=None, **options):
        club.table_settings = {game: {"options": options}}
        players = players or [cast.ann, cast.bob, cast.cat, cast.dan]
        return lifecycle.open_sheet(club, game, cast.bob, players)

    return start


@pytest.fixture
def keeper(visit, cast):
    return visit(cast.bob)


@pytest.fixture
def organiser(visit, cast):
    return visit(cast.ann)
