"""Keeps table codes and invitations from being found by trying one after another."""

from django.http import HttpRequest

from accounts.guests import current_player
from accounts.limits import MISSES, address_of
from games.models import Seat


def may_look_up(request: HttpRequest, code: str = "") -> bool:
    """Past the limit a right guess is refused too, or the refusals would give it away.

    Players can still reach their own tables, whatever someone on the same Wi-Fi is doing.
    """
    if not MISSES.is_reached(address_of(request)):
        return True
    player = current_player(request)
    if player is None or not (code.isascii() and code.isalnum()):
        return False
    return Seat.objects.filter(player=player, session__code=code.upper()).exists()


def note_miss(request: HttpRequest) -> None:
    MISSES.count(address_of(request))
