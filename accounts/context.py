from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest

from accounts.guests import current_player
from accounts.invitations import may_sign_up


def visitor(request: HttpRequest) -> dict[str, Any]:
    # An error page can be rendered before the middleware has found out who is asking.
    player = current_player(request) if hasattr(request, "user") else None
    return {
        "me": player,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "may_sign_up": lambda: hasattr(request, "session") and may_sign_up(request),
        "come_back": lambda: _come_back(request),
    }


def _come_back(request: HttpRequest) -> str:
    """The query string by which logging in or signing up leads back to this page."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route.startswith("account_"):
        # These pages are on the way to somewhere else.
        page = request.POST.get("next") or request.GET.get("next")
    else:
        # An address that was posted to may have no page.
        page = request.get_full_path() if request.method == "GET" else None
    return f"?{urlencode({'next': page}, safe='/')}" if page and page != "/" else ""
