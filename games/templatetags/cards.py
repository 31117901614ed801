from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.cardart import LARGEST_FAN, deck_url
from games.rules.cards import parse_card
from games.words import current_language, in_words

register = template.Library()


@register.filter
def face(text: str) -> SafeString:
    """A card such as ``"TS"``, face up."""
    return _face(text, current_language())


@cache
def _face(text: str, language: str) -> SafeString:
    card = parse_card(text)
    return format_html(
        '<svg class="card suit-{}" role="img" aria-label="{}"><use href="{}#{}"/></svg>',
        card.suit,
        in_words(card.name, language),
        deck_url(),
        card,
    )


@register.filter
def faces(cards: str | tuple[str, ...] | list[str]) -> SafeString:
    """Several cards, given as a sequence or as ``"9S 9H"``."""
    texts = cards.split() if isinstance(cards, str) else cards
    language = current_language()
    return SafeString("".join(_face(text, language) for text in texts))


def pickable(cards: tuple[str, ...], language: str) -> SafeString:
    """A hand of buttons."""
    return SafeString("".join([_button(card, language) for card in cards]))


@cache
def _button(text: str, language: str) -> SafeString:
    return format_html(
        '<button data-key="{0}" data-card="{0}">{1}</button>', text, _face(text, language)
    )


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<svg class="card" aria-hidden="true"><use href="{}#back"/></svg>', deck_url()
    )


@register.filter
def fan_of_backs(cards: int) -> SafeString:
    """A hand as the other players see it."""
    fan = min(cards, LARGEST_FAN)
    return format_html(
        '<svg class="held" aria-hidden="true"><use href="{}#fan-{}"/></svg>', deck_url(), fan
    )
