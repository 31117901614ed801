from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.cardart import deck_drawing


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def deck(request: HttpRequest) -> HttpResponse:
    return HttpResponse(deck_drawing(), "image/svg+xml")
