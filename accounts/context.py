from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.guests import current_player


def visitor(request: HttpRequest) -> dict[str, Any]:
    # An error page can be rendered before the middleware has found out who is asking.
    player = current_player(request) if hasattr(request, "user") else None
    return {"me": player, "mail_is_set_up": settings.MAIL_IS_SET_UP}
