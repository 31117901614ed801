"""The games' part in making one player of two."""

from typing import Any

from accounts.models import Player
from games.models import GameSession, Seat


def hand_over_history(source: Player, target: Player, **kwargs: Any) -> None:
    shared = Seat.objects.filter(player=target).values("session")
    Seat.objects.filter(player=source).exclude(session__in=shared).update(player=target)
    GameSession.objects.filter(host=source).update(host=target)
