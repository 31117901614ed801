"""Keeping a player off the site for a while. Nothing of theirs is deleted."""

from django.contrib import auth
from django.http import HttpRequest

from accounts import guests
from accounts.models import Player

CAN_VISIT = (Player.Kind.ACCOUNT, Player.Kind.GUEST)


def is_suspended(player: Player) -> bool:
    """A deleted account is inactive too."""
    return not player.is_active and player.kind in CAN_VISIT


def set_suspended(player: Player, suspended: bool) -> None:
    player.is_active = not suspended
    # Saving, unlike an update, reaches their tables and their sockets.
    player.save(update_fields=["is_active"])


def comes_from_suspended(request: HttpRequest) -> bool:
    """To every view they are nobody, but their session still says who they were."""
    if guests.current_player(request):
        return False
    pk = request.session.get(auth.SESSION_KEY) or request.session.get(guests.SESSION_KEY)
    return pk is not None and any(map(is_suspended, Player.objects.filter(pk=pk)))
