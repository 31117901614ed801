"""The games' part in deleting an account, and in clearing what nobody played."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from accounts.models import Player
from games.access.people import Person
from games.live import door
from games.live.commands import Leave, Refresh
from games.models import DealSet, GameSession, Seat
from games.models.sessions import LESSONS

SESSIONS_AT_ONCE = 100


def leave_tables(player: Player, **kwargs: Any) -> None:
    """A table keeps its names in memory, so it is told the anonymous one."""
    tables = GameSession.objects.in_use()
    for session in tables.ruling_on(player):
        door.send_sync(session.pk, Refresh(Person.of(player)))
    for seat in Seat.objects.filter(player=player, session__in=tables):
        door.send_sync(seat.session_id, Refresh(Person.of(player)))
        # The table refuses if they have left already, or if it has ended.
        door.send_unless_refused(seat.session_id, Leave(Person.of(player)))


def delete_unplayed_tables(ended_before: datetime) -> None:
    """Waiting rooms that never saw a deal, and lessons, on which nobody can look back."""
    unplayed = GameSession.objects.filter(
        Q(started_at=None) | Q(purpose__in=LESSONS),
        source=GameSession.Source.LIVE,
        ended_at__lt=ended_before,
    )
    while batch := list(unplayed.values_list("pk", flat=True)[:SESSIONS_AT_ONCE]):
        GameSession.objects.filter(pk__in=batch).delete()
    DealSet.objects.filter(day=None, sessions=None).delete()
