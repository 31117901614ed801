"""The drawing of the deck: one SVG file of symbols, which every card on a page refers to.

There is one for each set of letters in the cards' corners, and a page loads only its reader's.
"""

import hashlib
from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse

from games.rules.cards import DECK, JOKERS, RANKS

LEFT, CENTRE, RIGHT = 40, 50, 60
MIDDLE = 70
LARGEST_FAN = 9
"""A larger hand is drawn as this many cards. Its number is always beside it."""

Letters = tuple[str, ...]
"""What is in the corner of each rank, from the ace up."""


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


def _width(letter: str) -> int | None:
    """What it is drawn to, whichever font the reader has. A narrow sign keeps its own width."""
    if len(letter) > 1:
        return 26
    return None if letter.isdigit() or letter in "IJ" else 23


@cache
def deck_drawing(letters: Letters) -> str:
    printed = dict(zip(RANKS, letters, strict=True))
    faces = [
        (card, printed[card.rank], _width(printed[card.rank]), PIPS.get(card.rank)) for card in DECK
    ]
    fans = [_fan(size) for size in range(1, LARGEST_FAN + 1)]
    return render_to_string("games/deck.svg", {"faces": faces, "jokers": JOKERS, "fans": fans})


@cache
def deck_version(letters: Letters) -> str:
    return hashlib.sha256(deck_drawing(letters).encode()).hexdigest()[:6]


@cache
def deck_url(letters: Letters) -> str:
    """The address changes with the drawing, so browsers may keep it for good."""
    return f"{reverse('deck')}?v={deck_version(letters)}"
