"""A game night with a suspended member, or a locked table."""

import pytest
from django.utils import timezone

from accounts.suspension import set_suspended
from games.access.people import Person
from games.live import door
from games.live.commands import Lock
from leagues.actions.errors import NotAllowed
from leagues.actions.tables import check_in, seat_night
from leagues.models import GameNight
from tests.games.live.conftest import venue  # noqa: F401
from tests.games.views.conftest import one_server  # noqa: F401
from tests.leagues.evenings import found

pytestmark = pytest.mark.usefixtures("one_server")


@pytest.fixture
def members(make_player):
    return [make_player(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]


@pytest.fixture
def night(members):
    now = timezone.now()
    return GameNight.objects.create(
        league=found(*members), game="president", starts_at=now, day=now.date(), time=now.time()
    )


def test_someone_who_is_suspended_after_checking_in_gets_no_seat(night, members):
    for member in members:
        check_in(night, member)
    set_suspended(members[-1], True)
    [table] = seat_night(night, by_rating=False)
    assert {seat.player for seat in table.seats.all()} == set(members[:-1])


def test_a_latecomer_is_told_of_the_lock_that_keeps_them_out(night, members, visit):
    *early, late = members
    for member in early:
        check_in(night, member)
    [table] = seat_night(night, by_rating=False)
    door.send_sync(table.pk, Lock(Person.of(table.host), True))
    with pytest.raises(NotAllowed, match="a table is locked"):
        check_in(night, late)
    assert "Locked" in visit(late).get(night.league.get_absolute_url()).text
