"""The languages that the site has."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def offered(code: str | None) -> str:
    """The code itself, or nothing if it is not one of them, as a stored one may no longer be."""
    return code if code and code in dict(settings.LANGUAGES) else ""


def or_default(code: str) -> str:
    return offered(code) or settings.LANGUAGE_CODE


def language_name(code: str) -> str:
    """In its own words. A code that is not offered stands for the site's default."""
    return dict(settings.LANGUAGES)[or_default(code)]


def best_for(accept_language: str) -> str:
    """By a browser's header alone, whatever its cookies say."""
    asking = HttpRequest()
    asking.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(asking)
