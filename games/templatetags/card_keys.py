"""The keys that pick cards. ``keys.js`` reads them from their help, so the two always agree."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.rules.cards import RANKS, SUIT_SIGNS
from games.words import card_letters, current_language

register = template.Library()

_OTHER_USES = frozenset("HMPTXY")
"""A hint, the menu, a pass, the 10, a joker and "yes"."""
_SPARE = "FGWZ"


def _rank_keys() -> dict[str, str]:
    """The letter on the card, or else the English one, if that is no key that is free."""
    letters = dict(zip(RANKS, map(str.upper, card_letters(current_language())), strict=True))
    free = {rank: key for rank, key in letters.items() if len(key) == 1 and key not in _OTHER_USES}
    return {rank: free.get(rank, rank) for rank in "TJQKA"}


@register.simple_tag
def rank_keys() -> SafeString:
    return format_html_join(" ", '<kbd data-picks="{}">{}</kbd>', _rank_keys().items())


@register.simple_tag
def ace_keys() -> SafeString:
    """Each suit's English initial, unless a rank has it, as D is a queen in French and German."""
    taken = set(_rank_keys().values())
    spare = (key for key in _SPARE if key not in taken)
    keys = ((suit, next(spare) if suit in taken else suit, SUIT_SIGNS[suit]) for suit in SUIT_SIGNS)
    return format_html_join(" ", '<kbd data-picks="A{}">{}</kbd>\u2060{}', keys)
