"""Who may open a socket to a table. An open one is asked again when it is rechecked."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from django.conf import settings
from django.utils.translation import get_supported_language_variant

from accounts.guests import account_or_guest
from accounts.limits import MISSES, counted_address
from games.access import guessing
from games.access import tables as access
from games.access.people import Person, person_at
from games.access.seals import why_table_is_sealed
from games.access.televisions import pairing_of, table_shown_by
from games.live.socket.middleware import Scope
from games.live.socket.open_sockets import Owner


class Admission(NamedTuple):
    session_id: int
    owner: Owner
    person: Person | None


def admit(scope: Scope) -> Admission | None:
    if scope["url_route"]["kwargs"].get("paired"):
        return _admit_television(scope)
    route, player = scope["url_route"]["kwargs"], account_or_guest(scope["user"], scope["session"])
    code, address = route["code"], counted_address((scope.get("client") or [""])[0])
    if MISSES.is_reached(address) and not guessing.is_own_table(player, code):
        return None
    session = access.find_table(player, code)
    if session is None:
        MISSES.count(address)
        return None
    if why_table_is_sealed(session, player):
        return None
    if route.get("big_screen"):
        if not access.may_watch(player, access.barred_from(session)):
            return None
        return Admission(session.pk, player.pk if player else address, None)
    return Admission(session.pk, player.pk, person_at(session, player)) if player else None


def _admit_television(scope: Scope) -> Admission | None:
    """It can try no code but its own, so nothing is counted. It is rechecked with its player."""
    pairing = pairing_of(scope["session"])
    session = table_shown_by(pairing, scope["url_route"]["kwargs"]["code"])
    if not (session and pairing and pairing.player_id):
        return None
    return Admission(session.pk, pairing.player_id, None)


def language_of(scope: Scope) -> str:
    """A page sends its own, so that its frames match it whatever the browser prefers by now."""
    query = dict(parse_qsl(scope.get("query_string", b"").decode("latin-1")))
    try:
        return get_supported_language_variant(query.get("language", ""))
    except LookupError:
        return settings.LANGUAGE_CODE
