from collections.abc import Sized
from functools import cache
from itertools import pairwise

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.cardart import LARGEST_FAN, deck_url
from games.rules.cards import JOKER, parse_card
from games.words import card_letters, current_language, in_words

register = template.Library()


def _deck(language: str) -> str:
    return deck_url(card_letters(language))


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
        _deck(language),
        card,
    )


@register.filter
def faces(cards: str | tuple[str, ...] | list[str]) -> SafeString:
    """Several cards, given as a sequence or as ``"9S 9H"``."""
    texts = cards.split() if isinstance(cards, str) else cards
    language = current_language()
    return SafeString("".join(_face(text, language) for text in texts))


@register.filter
def fan_class(cards: Sized) -> str:
    """The classes that fit a set into the room of four cards."""
    return "fan" if len(cards) <= 4 else "fan tight" if len(cards) <= 6 else "fan heap"


def pickable(cards: tuple[str, ...], language: str) -> SafeString:
    """A sorted hand of buttons. With two decks, a card may follow its twin."""
    pairs = pairwise(("", *cards))
    return SafeString("".join([_button(card, card == last, language) for last, card in pairs]))


@cache
def _button(text: str, is_twin: bool, language: str) -> SafeString:
    return format_html(
        '<button data-key="{}" data-card="{}"{}>{}</button>',
        f"{text}2" if is_twin else text,
        text,
        " data-wild" if text[0] == JOKER else "",
        _face(text, language),
    )


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<svg class="card" aria-hidden="true"><use href="{}#back"/></svg>',
        _deck(current_language()),
    )


@register.filter
def fan_of_backs(cards: int) -> SafeString:
    """A hand as the other players see it."""
    fan = min(cards, LARGEST_FAN)
    return format_html(
        '<svg class="held" aria-hidden="true"><use href="{}#fan-{}"/></svg>',
        _deck(current_language()),
        fan,
    )
