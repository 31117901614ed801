"""Ways to play by rule of thumb. They are bots of their own, and the search's idea of people."""

from abc import ABC, abstractmethod

from games.bots.president.packed import AT_LEAST, FROM_RANK, ONE_OF, TRUMP, Lot, strongest, weakest

JACK, KING = TRUMP - 4, TRUMP - 2


class Habit(ABC):
    """Each choice is made from a packed hand. ``shy`` says that going out on a 2 is punished."""

    @staticmethod
    @abstractmethod
    def lead(hand: int, shy: bool) -> Lot: ...

    @staticmethod
    @abstractmethod
    def follow(hand: int, floor: int, size: int, shy: bool) -> Lot | None:
        """An answer to so many cards, of the floor's rank or higher; or a pass."""

    @staticmethod
    def give(hand: int, count: int) -> int:
        """The cards to give back in the exchange."""
        given = 0
        for _ in range(count):
            given += ONE_OF[weakest(hand - given)]
        return given


class Casual(Habit):
    """Lowest cards first. Other levels are measured against this, so it never changes."""

    @staticmethod
    def lead(hand: int, shy: bool) -> Lot:
        rank = weakest(hand)
        return rank, 1 if rank == TRUMP else hand >> 4 * rank & 7

    @staticmethod
    def follow(hand: int, floor: int, size: int, shy: bool) -> Lot | None:
        if enough := hand + AT_LEAST[size] & FROM_RANK[floor]:
            return weakest(enough), size
        return (TRUMP, 1) if hand >> 4 * TRUMP else None


class Steady(Habit):
    """Keeps sets whole, and saves aces and 2s until winning the lead would get it out."""

    @staticmethod
    def lead(hand: int, shy: bool) -> Lot:
        held, twos = hand + AT_LEAST[1] & FROM_RANK[0], hand >> 4 * TRUMP
        sets = held.bit_count()
        if twos and sets <= 1:
            return TRUMP, twos
        if sets == twos + 2:
            # One more trick won would see it out, so it leads a set that is likely to stand.
            rank = strongest(held)
            count = hand >> 4 * rank & 7
            if rank + 4 * (count - 1) >= KING:
                return rank, count
        rank = weakest(held)
        return rank, hand >> 4 * rank & 7

    @staticmethod
    def follow(hand: int, floor: int, size: int, shy: bool) -> Lot | None:
        sets, twos = (hand + AT_LEAST[1] & FROM_RANK[0]).bit_count(), hand >> 4 * TRUMP
        if twos and sets == 0:
            return None if shy else (TRUMP, size if twos == size else 1)
        if twos and sets == 1:
            return TRUMP, 1
        if enough := hand + AT_LEAST[size] & FROM_RANK[floor]:
            rank = weakest(enough & ~(hand + AT_LEAST[size + 1]) or enough)
            if rank <= KING or sets <= twos + 3:
                return rank, size
        return (TRUMP, 1) if twos and sets <= twos + 2 else None

    @staticmethod
    def give(hand: int, count: int) -> int:
        """Its weakest odd cards, but low sets before high cards."""
        given = 0
        for _ in range(count):
            kept = hand - given
            odd = kept + AT_LEAST[1] & ~(kept + AT_LEAST[2]) & FROM_RANK[0] & ~FROM_RANK[JACK]
            given += ONE_OF[weakest(odd or kept)]
        return given
