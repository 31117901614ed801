"""Hands as integers, because the search plays thousands of rounds for one decision.

Suits never matter, so a hand is a count of each rank: one hexadecimal digit a rank, with the
weakest rank in the lowest digit. A rank is its digit's position, so 12 is the 2.
"""

from collections.abc import Iterable

from games.rules.cards import Card, Cards

TRUMP = 12
ONE_OF = tuple(1 << 4 * rank for rank in range(TRUMP + 1))

Lot = tuple[int, int]
"""Cards of one rank: the rank, and how many."""

_ONE_EACH = sum(ONE_OF[:TRUMP])
AT_LEAST = tuple(_ONE_EACH * (8 - count) for count in range(6))
"""Added to a hand, ``AT_LEAST[n]`` carries into the top bit of each rank held n times or more."""
FROM_RANK = tuple(8 * sum(ONE_OF[rank:TRUMP]) for rank in range(TRUMP + 2))
"""Those top bits, from a rank up to the one below the trump."""


def pack(cards: Iterable[Card], ranks: str) -> int:
    return sum(ONE_OF[ranks.index(card.rank)] for card in cards)


def unpack(packed: int, hand: Cards, ranks: str) -> Cards:
    """Those cards of a real hand that the packed ones stand for."""
    cards = []
    for card in hand:
        rank = ranks.index(card.rank)
        if packed >> 4 * rank & 7:
            packed -= ONE_OF[rank]
            cards.append(card)
    return tuple(cards)


def lot_of(cards: Cards, ranks: str) -> Lot:
    return ranks.index(cards[0].rank), len(cards)


def weakest(marks: int) -> int:
    """The lowest rank of a hand, or of a set of top bits."""
    return (marks & -marks).bit_length() - 1 >> 2


def strongest(marks: int) -> int:
    return marks.bit_length() - 1 >> 2


def upside_down(hand: int) -> int:
    return int(f"{hand:013x}"[::-1], 16)
