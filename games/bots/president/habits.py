"""Ways to play by rule of thumb. They are bots of their own, and the search's idea of people."""

from abc import ABC, abstractmethod

from games.bots.president.packed import (
    ACE,
    ALL_OF,
    AT_LEAST,
    JACK,
    KING,
    MARK_OF,
    MOST_OF_A_RANK,
    ONE_OF,
    TWO,
    WILD,
    count_of,
    strongest,
    weakest,
)
from games.bots.president.terms import Terms

PASS = 0
BELOW_JACK = sum(MARK_OF[:JACK])


class Habit(ABC):
    """Each choice is some cards of a packed hand."""

    @staticmethod
    @abstractmethod
    def lead(hand: int, terms: Terms) -> int: ...

    @staticmethod
    @abstractmethod
    def follow(hand: int, floor: int, size: int, terms: Terms) -> int:
        """An answer to so many cards, of the floor's rank or higher; or a pass."""

    @staticmethod
    def give(hand: int, count: int, terms: Terms) -> int:
        """The cards to give back in the exchange."""
        given = 0
        for _ in range(count):
            given += ONE_OF[weakest(hand - given)]
        return given


class Casual(Habit):
    """Lowest cards first. Other levels are measured against this, so it never changes."""

    @staticmethod
    def lead(hand: int, terms: Terms) -> int:
        rank = weakest(hand)
        return ONE_OF[rank] if rank >= terms.trump else hand & ALL_OF[rank]

    @staticmethod
    def follow(hand: int, floor: int, size: int, terms: Terms) -> int:
        if (enough := hand + AT_LEAST[size] & terms.ordinary[floor]) and size <= MOST_OF_A_RANK:
            return size * ONE_OF[weakest(enough)]
        if hand < ONE_OF[terms.trump]:
            return PASS
        trump = _weakest_trump(hand, terms)
        can_be_wild = trump == ONE_OF[WILD] and 0 < size - 1 <= MOST_OF_A_RANK
        if can_be_wild and (nearly := hand + AT_LEAST[size - 1] & terms.ordinary[floor]):
            return (size - 1) * ONE_OF[weakest(nearly)] + trump
        return trump


class Steady(Habit):
    """Keeps sets whole, and saves its best cards until winning the lead would get it out."""

    @staticmethod
    def lead(hand: int, terms: Terms) -> int:
        held, trumps = hand + AT_LEAST[1] & terms.ordinary[0], _trumps(hand, terms)
        sets = held.bit_count()
        if sets <= 1:
            # 2s keep the lead, and jokers go out with the last set.
            return (sets and terms.trump == TWO and hand & ALL_OF[TWO]) or hand
        if sets == 2 and (urgent := held & (terms.risky | terms.eights)):
            return hand & ALL_OF[strongest(urgent)]
        if sets == trumps + 2 and not terms.crowded:
            # One more trick won would see it out, so it leads a set that is likely to stand.
            rank = strongest(held)
            if rank + 4 * (count_of(hand, rank) - 1) >= KING:
                return hand & ALL_OF[rank]
        return hand & ALL_OF[weakest(held)]

    @staticmethod
    def follow(hand: int, floor: int, size: int, terms: Terms) -> int:
        enough = hand + AT_LEAST[size] & terms.ordinary[floor]
        if not enough and hand < ONE_OF[terms.trump]:
            return PASS
        held, trumps = hand + AT_LEAST[1] & terms.ordinary[0], _trumps(hand, terms)
        sets = held.bit_count()
        if held in (0, terms.risky):
            # Nothing is left but 2s and jokers.
            return PASS if terms.shy else hand if trumps == size else _weakest_trump(hand, terms)
        if trumps and sets == 1:
            return _weakest_trump(hand, terms)
        if sets == 2 and held & terms.risky:
            enough &= terms.risky
        elif enough & terms.eights and sets <= trumps + 2:
            enough = terms.eights
        if enough and size <= MOST_OF_A_RANK:
            rank = weakest(enough & ~(hand + AT_LEAST[size + 1]) or enough)
            if rank < (KING if terms.crowded else ACE) or sets <= trumps + 3:
                return size * ONE_OF[rank]
        return _weakest_trump(hand, terms) if trumps and sets <= trumps + 2 else PASS

    @staticmethod
    def give(hand: int, count: int, terms: Terms) -> int:
        """Its weakest odd cards, but low sets before high cards."""
        given, spare = 0, 0 if terms.lowest_back else BELOW_JACK & ~terms.eights
        for _ in range(count):
            kept = hand - given
            odd = kept + AT_LEAST[1] & ~(kept + AT_LEAST[2]) & spare
            given += ONE_OF[weakest(odd or kept)]
        return given


def _trumps(hand: int, terms: Terms) -> int:
    # A hexadecimal number and the sum of its digits leave the same remainder by 15.
    return (hand >> 4 * terms.trump) % 15


def _weakest_trump(hand: int, terms: Terms) -> int:
    return ONE_OF[terms.trump if hand & ALL_OF[terms.trump] else WILD]
