from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.models import League

register = template.Library()


@register.filter
def crest(league: League) -> SafeString:
    """As wide as ``--crest``. Screen readers skip it, so put the league's name beside it."""
    return _crest(*league.crest)


@cache
def _crest(emblem: str, colour: str, trim: str) -> SafeString:
    return format_html(
        '<svg class="crest" aria-hidden="true"><use class="hue-{colour}" href="{sprite}#field"/>'
        '<use class="hue-{trim}" href="{sprite}#trim"/><use href="{sprite}#{emblem}"/></svg>',
        sprite=static("leagues/crests.svg"),
        emblem=emblem,
        colour=colour,
        trim=trim,
    )
