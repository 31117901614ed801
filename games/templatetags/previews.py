"""A chat that previews a link sends no language, so the link and its picture each name one."""

from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts.languages import offered
from games.words import current_language

register = template.Library()


@register.filter
def previewed(link: str) -> str:
    """Its preview will be in the active language. Whoever opens it still reads their own."""
    language = current_language()
    return link if language == settings.LANGUAGE_CODE else _adding(link, f"preview={language}")


@register.filter
def preview_language(request: HttpRequest | str) -> str:
    """Some error pages are drawn without the request."""
    asked = request.GET.get("preview") if isinstance(request, HttpRequest) else None
    return offered(asked) or current_language()


@register.filter
def in_this_language(picture: str) -> str:
    return _adding(picture, f"language={current_language()}")


def _adding(address: str, parameter: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{parameter}"
