"""The drawing of the deck: one SVG file of symbols, which every card on a page refers to."""

import hashlib
from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse

from games.rules.cards import DECK, JOKERS

LEFT, CENTRE, RIGHT = 40, 50, 60
MIDDLE = 70
LARGEST_FAN = 9
"""A larger hand is drawn as this many cards. Its number is always beside it."""


class Pip(NamedTuple):
    x: int
    y: int

    @property
    def upside_down(self) -> bool:
        return self.y > MIDDLE


def _pairs(*rows: int) -> list[Pip]:
    return [Pip(x, y) for y in rows for x in (LEFT, RIGHT)]


def _singles(*rows: int) -> list[Pip]:
    return [Pip(CENTRE, y) for y in rows]


PIPS = {
    "2": _singles(42, 98),
    "3": _singles(38, 70, 102),
    "4": _pairs(44, 96),
    "5": _pairs(42, 98) + _singles(70),
    "6": _pairs(40, 70, 100),
    "7": _pairs(36, 70, 104) + _singles(53),
    "8": _pairs(36, 70, 104) + _singles(53, 87),
    "9": _pairs(30, 54, 86, 110) + _singles(70),
    "T": _pairs(27, 59, 81, 113) + _singles(43, 97),
}


def _fan(size: int) -> list[int]:
    """The angle of each card, in degrees."""
    step = 8 if size < 6 else 5
    return [step * (2 * card - size + 1) for card in range(size)]


@cache
def deck_drawing() -> str:
    faces = [(card, card.sign[:-1], PIPS.get(card.rank)) for card in DECK]
    fans = [_fan(size) for size in range(1, LARGEST_FAN + 1)]
    return render_to_string("games/deck.svg", {"faces": faces, "jokers": JOKERS, "fans": fans})


@cache
def deck_url() -> str:
    """The address changes with the drawing, so browsers may keep it for good."""
    return f"{reverse('deck')}?v={hashlib.sha256(deck_drawing().encode()).hexdigest()[:6]}"
