"""Keeps invitations, and the codes of tables and televisions, from being found by trial."""

from django.http import HttpRequest

from accounts.guests import current_player
from accounts.limits import MISSES, TooMany, address_of
from accounts.models import Player
from games.access.televisions import pairing_of, table_shown_by
from games.models import Seat


def may_look_up(request: HttpRequest, code: str = "") -> bool:
    """Past the limit a right guess is refused too, or the refusals would give it away.

    Players and paired televisions still reach their tables, whatever others on the Wi-Fi do.
    """
    return (
        not MISSES.is_reached(address_of(request))
        or is_own_table(current_player(request), code)
        or table_shown_by(pairing_of(request.session), code.upper()) is not None
    )


def check_not_guessing(request: HttpRequest) -> None:
    """For a code that comes in a form. The middleware sees to those that come in an address."""
    if not may_look_up(request):
        raise TooMany(MISSES.refusal)


def is_own_table(player: Player | None, code: str) -> bool:
    if player is None or not (code.isascii() and code.isalnum()):
        return False
    return Seat.objects.filter(player=player, session__code=code.upper()).exists()


def note_miss(request: HttpRequest) -> None:
    MISSES.count(address_of(request))
