from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.cardart import deck_drawing, deck_version
from games.words import card_letters


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def deck(request: HttpRequest) -> HttpResponse:
    """The address alone says which, since it is kept for everyone. An outdated one gets English."""
    packs = (card_letters(language) for language, _ in settings.LANGUAGES)
    asked = (letters for letters in packs if deck_version(letters) == request.GET.get("v"))
    letters = next(asked, card_letters(settings.LANGUAGE_CODE))
    return HttpResponse(deck_drawing(letters), "image/svg+xml")
