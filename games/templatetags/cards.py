from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.cardart import deck_url
from games.rules.cards import parse_card

register = template.Library()


@register.filter
@cache
def face(text: str) -> SafeString:
    """A card such as ``"TS"``, face up."""
    card = parse_card(text)
    return format_html(
        '<svg class="card suit-{}" role="img" aria-label="{}"><use href="{}#{}"/></svg>',
        card.suit,
        card.name,
        deck_url(),
        card,
    )


@register.filter
def faces(cards: str | tuple[str, ...] | list[str]) -> SafeString:
    """Several cards, given as a sequence or as ``"9S 9H"``."""
    texts = cards.split() if isinstance(cards, str) else cards
    return SafeString("".join(map(face, texts)))


def pickable(cards: tuple[str, ...]) -> SafeString:
    """A hand of buttons."""
    return SafeString("".join(map(_button, cards)))


@cache
def _button(text: str) -> SafeString:
    return format_html('<button data-key="{0}" data-card="{0}">{1}</button>', text, face(text))


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<svg class="card" aria-hidden="true"><use href="{}#back"/></svg>', deck_url()
    )
