"""Guests: players known by their cookie alone.

A guest is never ``request.user``, so that allauth offers them its pages as it does to anyone.
"""

from typing import Any
from weakref import WeakKeyDictionary

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.limits import GUESTS, address_of
from accounts.merging import merge_players
from accounts.models import Player

SESSION_KEY = "guest"
_EVERY_GUEST = Player.objects.filter(kind=Player.Kind.GUEST, is_active=True)
_guests: WeakKeyDictionary[HttpRequest, Player | None] = WeakKeyDictionary()


def current_player(request: HttpRequest) -> Player | None:
    """The account that is logged in, or else this browser's guest."""
    if isinstance(request.user, Player):
        return request.user
    if request not in _guests:
        _guests[request] = _guest_of(request.session)
    return _guests[request]


def account_or_guest(user: object, session: SessionBase) -> Player | None:
    """``current_player``, for a socket."""
    return user if isinstance(user, Player) else _guest_of(session)


def become_guest(request: HttpRequest, name: str) -> Player:
    GUESTS.spend(address_of(request))
    guest = Player.without_account(name)
    request.session.cycle_key()
    request.session[SESSION_KEY] = guest.pk
    _guests[request] = guest
    return guest


def named_player(request: HttpRequest, name: str) -> Player:
    """Whoever is asking, who has just been asked for their name if they had none."""
    player = current_player(request)
    if player is None:
        return become_guest(request, name)
    if needs_name(player):
        player.display_name = name
        player.save(update_fields=["display_name"])
    return player


def player_among_strangers(request: HttpRequest) -> Player:
    """Whoever is asking, under a name that tells them from other guests who gave none."""
    player = current_player(request) or become_guest(request, "")
    return named_player(request, player.numbered_name)


def needs_name(player: Player | None) -> bool:
    return player is None or (player.is_guest and player.display_name in ("", player.numbered_name))


def keep_guest_history(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """On logging in or signing up, the browser's guest becomes part of the account."""
    if guest := _guest_of(request.session):
        merge_players(guest, user)
    request.session.pop(SESSION_KEY, None)


def _guest_of(session: SessionBase) -> Player | None:
    if (pk := session.get(SESSION_KEY)) is None:
        return None
    # There is at most one, and ``first()`` would sort it, on every page.
    return next(iter(_EVERY_GUEST.filter(pk=pk)), None)
