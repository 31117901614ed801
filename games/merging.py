"""The games' part in making one player of two."""

from typing import Any

from accounts.models import Player
from games.access.people import Person
from games.live import door
from games.live.commands import Merge
from games.live.socket.open_sockets import Recheck
from games.models import GameSession, Seat


def hand_over_history(source: Player, target: Player, **kwargs: Any) -> None:
    """Where both have a seat in one session, each keeps their own."""
    tables = GameSession.objects.in_use()
    seated = tables.filter(seats__player=source).values_list("pk", flat=True)
    for session_id in {*seated, *tables.ruling_on(source).values_list("pk", flat=True)}:
        door.send_sync(session_id, Merge(source.pk, Person.of(target)))
    # The source may be only watching somewhere, and is about to be deleted.
    door.recheck(Recheck(source.pk))
    shared = Seat.objects.filter(player=target).values("session")
    Seat.objects.filter(player=source).exclude(session__in=shared).update(player=target)
    GameSession.objects.filter(host=source).update(host=target)
