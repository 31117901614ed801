"""Who may open a socket to a table, and what makes an open one answer that again."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, parse_cookie

from accounts.cookies import Jar
from accounts.guests import current_player
from accounts.limits import address_of
from accounts.models import Player
from accounts.sessions import SessionStore
from games import access, guessing
from games.live import door
from games.live.commands import Refresh
from games.live.sockets import Doubt, Owner
from games.live.table import Person
from games.models import Club, GameSession, Membership
from games.people import person_at


class Admission(NamedTuple):
    session_id: int
    owner: Owner
    person: Person | None


def admit(scope: Mapping[str, Any]) -> Admission | None:
    """Finds out who is asking as a page would, and keeps nothing else of their request."""
    route, request = scope["url_route"]["kwargs"], _request_of(scope)
    code, player = route["code"], current_player(request)
    if not guessing.may_look_up(request, code):
        return None
    session = access.find_table(player, code)
    if session is None:
        guessing.note_miss(request)
        return None
    if route.get("big_screen"):
        if not access.may_watch(player, access.barred_from(session)):
            return None
        return Admission(session.pk, player.pk if player else address_of(request), None)
    return Admission(session.pk, player.pk, person_at(session, player)) if player else None


def _request_of(scope: Mapping[str, Any]) -> HttpRequest:
    headers = dict(scope["headers"])
    cookies, host = (headers.get(name, b"").decode("latin-1") for name in (b"cookie", b"host"))
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or [""])[0]
    request.session = SessionStore(Jar(parse_cookie(cookies), host).session_key)
    request.user = auth.get_user(request)
    return request


def _doubt(doubt: Doubt) -> None:
    transaction.on_commit(lambda: door.doubt(doubt), robust=True)


def after_logging_out(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        # Django does this just after the signal, which might be after the sockets have looked.
        request.session.flush()
        _doubt(Doubt(user.pk))


def after_saving_player(instance: Player, created: bool, **kwargs: Any) -> None:
    has_new_password = getattr(instance, "_password", None) is not None
    if not created and (has_new_password or not instance.is_active):
        _doubt(Doubt(instance.pk))
    elif {"display_name", "drink_limit"} & set(kwargs.get("update_fields") or ()):
        transaction.on_commit(lambda: _tell_tables(instance), robust=True)


def _tell_tables(player: Player) -> None:
    """A table keeps its players' names and limits in memory."""
    for session in GameSession.objects.open().seating(player):
        door.send_sync(session.pk, Refresh(person_at(session, player)))


def after_changing_membership(instance: Membership, **kwargs: Any) -> None:
    _doubt(Doubt(instance.player_id))


def after_saving_club(instance: Club, created: bool, **kwargs: Any) -> None:
    if not created and not instance.is_public:
        tables = GameSession.objects.open().filter(club=instance)
        _doubt(Doubt(tables=frozenset(tables.values_list("pk", flat=True))))
