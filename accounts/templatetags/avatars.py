from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.avatars import DEFAULT, Avatar

register = template.Library()


@register.filter
def portrait(avatar: Avatar | None) -> SafeString:
    """Round, and as wide as ``--portrait``. Screen readers skip it, so put a name beside it."""
    return _portrait(*(avatar or DEFAULT))


@register.simple_tag
def character(figure: str, colour: str) -> SafeString:
    """A portrait of nobody in particular, for decoration."""
    return _portrait(figure, colour)


@cache
def _portrait(figure: str, colour: str) -> SafeString:
    return format_html(
        '<svg class="portrait hue-{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        colour,
        static("accounts/avatars.svg"),
        figure,
    )
