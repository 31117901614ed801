from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules.president.titles import Title

register = template.Library()

SIGNS = {Title.PRESIDENT: "♛", Title.VICE_PRESIDENT: "★", Title.NORMAL: "●", Title.ASSHOLE: "▼"}


@register.filter
def title_name(title: str, family_friendly: bool = False) -> str:
    """Every page names a title through this filter, so that one switch renames the lowest."""
    return "Scum" if family_friendly and title == Title.ASSHOLE else Title(title).label


@register.filter
def title_badge(title: str, family_friendly: bool = False) -> SafeString:
    return format_html(
        '<span class="title rank-{}"><span aria-hidden="true">{}</span> {}</span>',
        list(Title).index(Title(title)),
        SIGNS[Title(title)],
        title_name(title, family_friendly),
    )
