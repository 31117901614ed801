"""The catalogue of the scripts' strings, which every page loads before its scripts."""

import hashlib
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.words import current_language


@cache
def _catalogue(language: str) -> bytes:
    # The admin's strings would be most of it, so only this package's are asked for.
    with translation.override(language):
        return JavaScriptCatalog(packages=["config"]).get(HttpRequest()).content


@cache
def _address(language: str) -> str:
    """It changes with the words, so browsers may keep it for good."""
    version = hashlib.sha256(_catalogue(language)).hexdigest()[:6]
    return f"{reverse('script_words')}?language={language}&v={version}"


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def script_words(request: HttpRequest) -> HttpResponse:
    try:
        asked = request.GET.get("language", current_language())
        language = translation.get_supported_language_variant(asked)
    except LookupError:
        raise Http404 from None
    return HttpResponse(_catalogue(language), "text/javascript; charset=utf-8")


def script_words_address() -> str:
    return _address(current_language())
