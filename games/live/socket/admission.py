"""Who may open a socket to a table, and what makes an open one answer that again."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_supported_language_variant

from accounts.cookies import Jar
from accounts.guests import current_player
from accounts.limits import address_of
from accounts.sessions import SessionStore
from games.access import guessing
from games.access import tables as access
from games.access.people import Person, person_at
from games.live.socket.open_sockets import Owner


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


def language_of(scope: Mapping[str, Any]) -> str:
    """A page sends its own, so that its frames match it whatever the browser prefers by now."""
    query = dict(parse_qsl(scope.get("query_string", b"").decode("latin-1")))
    try:
        return get_supported_language_variant(query.get("language", ""))
    except LookupError:
        return settings.LANGUAGE_CODE


def _request_of(scope: Mapping[str, Any]) -> HttpRequest:
    headers = dict(scope["headers"])
    cookies, host = (headers.get(name, b"").decode("latin-1") for name in (b"cookie", b"host"))
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or [""])[0]
    request.session = SessionStore(Jar(parse_cookie(cookies), host).session_key)
    request.user = auth.get_user(request)
    return request
