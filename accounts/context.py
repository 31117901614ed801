from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language

from accounts.guests import current_player
from accounts.invitations import may_sign_up
from accounts.models import Player


class Languages(NamedTuple):
    """What the picker shows."""

    names: dict[str, str]
    current: str
    is_chosen: bool

    @property
    def current_name(self) -> str:
        return self.names.get(self.current, "")


def visitor(request: HttpRequest) -> dict[str, Any]:
    # An error page can be rendered before the middleware has found out who is asking.
    player = current_player(request) if hasattr(request, "user") else None
    return {
        "me": player,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "may_sign_up": lambda: hasattr(request, "session") and may_sign_up(request),
        "come_back": lambda: _come_back(request),
        "back_here": lambda: _back_here(request),
        "languages": _languages(request, player),
    }


def _languages(request: HttpRequest, player: Player | None) -> Languages:
    chosen = player.language if player else request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return Languages(dict(settings.LANGUAGES), get_language() or "", bool(chosen))


def _come_back(request: HttpRequest) -> str:
    """The query string by which logging in or signing up leads back to this page."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route.startswith("account_") or route == "language":
        # These pages are on the way to somewhere else.
        return _leading_to(request.POST.get("next") or request.GET.get("next"))
    return _back_here(request)


def _back_here(request: HttpRequest) -> str:
    # An address that was posted to may have no page.
    return _leading_to(request.get_full_path() if request.method == "GET" else None)


def _leading_to(page: str | None) -> str:
    return f"?{urlencode({'next': page}, safe='/')}" if page and page != "/" else ""
