from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules.president.titles import FAMILY_FRIENDLY_LAST, Title
from games.words import in_words

register = template.Library()

SIGNS = {Title.PRESIDENT: "♛", Title.VICE_PRESIDENT: "★", Title.NORMAL: "●", Title.ASSHOLE: "▼"}


@register.filter
def title_name(title: str, family_friendly: bool = False) -> str:
    """Every page names a title through this filter, so that one switch renames the lowest."""
    renamed = family_friendly and title == Title.ASSHOLE
    return in_words(FAMILY_FRIENDLY_LAST if renamed else Title(title).label)


@register.filter
def title_rank(title: str) -> int:
    """From 0, for the President."""
    return list(Title).index(Title(title))


@register.filter
def title_badge(title: str, family_friendly: bool = False) -> SafeString:
    return format_html(
        '<span class="title rank-{}"><span aria-hidden="true">{}</span> {}</span>',
        title_rank(title),
        SIGNS[Title(title)],
        title_name(title, family_friendly),
    )
