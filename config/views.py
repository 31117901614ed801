"""The pages that belong to no one app."""

import sys
from typing import Any

from django.conf import settings
from django.core import exceptions
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from config.status import full_disk
from games import disk
from games.anyone.playing_now import playing_now
from games.models import GameSession
from leagues.dashboards.public_nights import public_nights


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, Any] = {"public_play": settings.PUBLIC_PLAY}
    if player:
        tables = GameSession.objects.open().visible_to(player).seating(player)
        # The daily deal's own panel resumes it.
        tables = tables.exclude(purpose=GameSession.Purpose.DAILY)
        context["my_tables"] = tables.with_headcount().select_related("host")[:6]
    if settings.PUBLIC_PLAY:
        context |= {"playing": playing_now(player), "public_nights": public_nights(player)}
    return render(request, "site/front.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone add the site to its home screen."""
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    colours = {"background_color": "#0d3326", "theme_color": "#0d3326"}
    app = {"name": "Card Night", "start_url": "/", "display": "standalone", "icons": icons}
    return JsonResponse(app | colours, content_type="application/manifest+json")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """These pages are drawn without the request, since reading it is what failed."""
    if disk.is_to_blame(exception, settings.DATA_DIR):
        # Django takes a session that it cannot save for one that was deleted meanwhile.
        return full_disk.response(request)
    match exception:
        case (
            exceptions.RequestDataTooBig()
            | exceptions.TooManyFieldsSent()
            | exceptions.TooManyFilesSent()
        ):
            limits = {
                "most_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                "most_fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
            }
            return HttpResponse(render_to_string("413.html", limits), status=413)
        case exceptions.DisallowedHost():
            return defaults.bad_request(request, exception, "site/unknown_host.html")
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Unlike a middleware, this also hears of what fails in other middleware."""
    if disk.is_to_blame(sys.exception(), settings.DATA_DIR):
        return full_disk.response(request)
    return defaults.server_error(request)
