from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.avatars import DEFAULT, Avatar

SPRITE = "accounts/avatars.svg"

register = template.Library()


@register.filter
def portrait(avatar: Avatar | None) -> SafeString:
    """Round, and as wide as ``--portrait``. Screen readers skip it, so put a name beside it."""
    return _portrait(*(avatar or DEFAULT))


@cache
def _portrait(figure: str, colour: str) -> SafeString:
    return format_html(
        '<svg class="portrait hue-{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        colour,
        static(SPRITE),
        figure,
    )


def bare_colour(colour: str) -> SafeString:
    return format_html('<span class="portrait hue-{}"></span>', colour)


def bare_figure(figure: str) -> SafeString:
    return format_html(
        '<svg class="portrait" aria-hidden="true"><use href="{}#{}"/></svg>', static(SPRITE), figure
    )
