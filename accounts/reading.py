"""Answers each request in its reader's language."""

from weakref import WeakKeyDictionary

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from accounts.guests import current_player
from accounts.languages import best_for, offered
from accounts.models import Player

_came_as: WeakKeyDictionary[HttpRequest, int | None] = WeakKeyDictionary()


class LanguageMiddleware(LocaleMiddleware):
    """Goes after authentication. A player's choice, or a stranger's cookie, beats the browser's.

    An address that names a language gets it, and its answer can be cached for everyone.
    An open page names its own in a header, so that a part which it fetches matches the rest.
    """

    def process_request(self, request: HttpRequest) -> None:
        if named := offered(request.GET.get("language") or request.headers.get("Page-Language")):
            _activate(request, named)
            return
        # First, so that the error page is in the browser's language if the database fails.
        super().process_request(request)
        player = current_player(request)
        _came_as[request] = player.pk if player else None
        if player:
            _activate(request, offered(player.language) or _browsers(request))

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A page that is only read must not wait for the database's write lock.
        has_written = request.method == "POST" and response.status_code < 400
        if has_written and request in _came_as and (player := current_player(request)):
            _remember(request, player, has_just_come=player.pk != _came_as[request])
        return super().process_response(request, response)


def _activate(request: HttpRequest, language: str) -> None:
    translation.activate(language)
    request.LANGUAGE_CODE = language


def _browsers(request: HttpRequest) -> str:
    return best_for(request.headers.get("Accept-Language", ""))


def _remember(request: HttpRequest, player: Player, *, has_just_come: bool) -> None:
    """What they picked as a stranger, and their browser's language, which mail cannot ask for."""
    news = {}
    picked = offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
    if has_just_come and picked and not player.language:
        news["language"] = picked
    known = player.browser_language or settings.LANGUAGE_CODE
    if "Accept-Language" in request.headers and (language := _browsers(request)) != known:
        news["browser_language"] = language
    if news:
        Player.objects.filter(pk=player.pk, is_active=True).update(**news)
