"""Cards as integers, because the search plays thousands of rounds for one decision.

Suits hardly matter, so a hand or a play is a count of each rank: one hexadecimal digit a rank, with
the weakest rank in the lowest digit. A rank is its digit's position, so 12 is the 2, and 13 jokers.
"""

from collections.abc import Iterable

from games.rules.cards import JOKER, Card, Cards

JACK, KING, ACE, TWO, WILD = 8, 10, 11, 12, 13
ONE_OF = tuple(1 << 4 * rank for rank in range(WILD + 1))
ALL_OF = tuple(15 * one for one in ONE_OF)
"""Masks that pick one rank out of a hand."""

MOST_OF_A_RANK, MOST_JOKERS = 8, 4
AT_LEAST = tuple(
    sum(ONE_OF) * max(0, MOST_OF_A_RANK - count)
    for count in range(MOST_OF_A_RANK + MOST_JOKERS + 1)
)
"""Added to a hand, ``AT_LEAST[n]`` sets the top bit, or mark, of each rank held n times or more.

That holds for n from 1 to 8. Eight cards are their own mark, so a larger n finds them too."""
MARK_OF = tuple(8 * one for one in ONE_OF)

RANK_AND_SIZE = {
    count * one + wild * ONE_OF[WILD]: (rank, count + wild)
    for rank, one in enumerate(ONE_OF)
    for count in range(1, MOST_OF_A_RANK + 1)
    for wild in range(MOST_JOKERS + 1)
}
"""Of every play."""


def pack(cards: Iterable[Card], ranks: str) -> int:
    ranks += JOKER
    return sum(ONE_OF[ranks.index(card.rank)] for card in cards)


def unpack(packed: int, hand: Cards, ranks: str) -> Cards:
    """Those cards of a real hand that the packed ones stand for."""
    cards = []
    for card in hand:
        one = pack([card], ranks)
        if packed & 15 * one:
            packed -= one
            cards.append(card)
    return tuple(cards)


def count_of(hand: int, rank: int) -> int:
    return hand >> 4 * rank & 15


def weakest(marks: int) -> int:
    """The lowest rank of a hand, or of a set of marks."""
    return (marks & -marks).bit_length() - 1 >> 2


def strongest(marks: int) -> int:
    return marks.bit_length() - 1 >> 2


def upside_down(hand: int) -> int:
    """Jokers stay on top."""
    digits = f"{hand:014x}"
    return int(digits[0] + digits[:0:-1], 16)
