"""Answers each request in its reader's language."""

from contextlib import suppress
from functools import cache
from weakref import WeakKeyDictionary

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.urls import reverse
from django.utils import translation

from accounts.guests import current_player
from accounts.languages import best_for, offered, or_default
from accounts.models import Player

_came_as: WeakKeyDictionary[HttpRequest, int | None] = WeakKeyDictionary()


class LanguageMiddleware(LocaleMiddleware):
    """Goes after authentication. A player's choice, or a stranger's cookie, beats the browser's.

    An address that names a language gets it. An open page names its own in a header, so that a part
    which it fetches matches the rest.
    """

    def process_request(self, request: HttpRequest) -> None:
        if named := offered(request.GET.get("language") or request.headers.get("Page-Language")):
            _activate(request, named)
            return
        # First, so that the error page is in the browser's language if the database fails.
        super().process_request(request)
        if request.path in _paths_without_a_reader():
            return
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
            # The form has been carried out, and an error page would have it sent again.
            with suppress(DatabaseError):
                _note_browser(request, player)
                if player.pk != _came_as[request]:
                    _take_over_pick(request, response, player)
        return super().process_response(request, response)


@cache
def _paths_without_a_reader() -> set[str]:
    return {reverse(route) for route in settings.ROUTES_WITHOUT_A_READER}


def _activate(request: HttpRequest, language: str) -> None:
    translation.activate(language)
    request.LANGUAGE_CODE = language


def _browsers(request: HttpRequest) -> str:
    return best_for(request.headers.get("Accept-Language", ""))


def _note_browser(request: HttpRequest, player: Player) -> None:
    """Mail has no browser to ask."""
    known = or_default(player.browser_language)
    if "Accept-Language" in request.headers and (language := _browsers(request)) != known:
        Player.objects.filter(pk=player.pk, is_active=True).update(browser_language=language)


def _take_over_pick(request: HttpRequest, response: HttpResponseBase, player: Player) -> None:
    """What they picked as a stranger is theirs, and not that of the next to use this browser."""
    if picked := offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
        Player.objects.filter(pk=player.pk, language="").update(language=picked)
        forget_pick(response)


def forget_pick(response: HttpResponseBase) -> None:
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
