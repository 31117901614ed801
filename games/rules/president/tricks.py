"""One trick: what may be played on it, and when it ends."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from games.rules.cards import COUNT_NAMES, RANK_NAMES, Cards
from games.rules.errors import IllegalMove
from games.rules.events import Play

WEAKEST_FIRST = "3456789TJQKA2"
TWO = WEAKEST_FIRST[-1]


class Trick(NamedTuple):
    plays: tuple[Play, ...] = ()
    passed: tuple[int, ...] = ()
    """Who has passed since the last play."""

    @property
    def top(self) -> Cards:
        return self.plays[-1].cards if self.plays else ()

    @property
    def needs(self) -> str:
        """What would beat the last play, in words."""
        count, rank = len(self.top), self.top[0].rank
        if WEAKEST_FIRST.index(rank) == len(WEAKEST_FIRST) - 2:
            return f"Needs a {TWO}"
        cards = "one card" if count == 1 else f"{COUNT_NAMES[count]} cards"
        return f"Needs {cards} higher than {RANK_NAMES[rank]}" + (f", or a {TWO}" * (count > 1))

    def takes(self, rank: str, count: int) -> bool:
        if not (top := self.top):
            return True
        if rank == TWO:
            return count in (1, len(top))
        return count == len(top) and WEAKEST_FIRST.index(rank) > WEAKEST_FIRST.index(top[0].rank)

    def choices(self, hand: Cards) -> Iterator[Cards]:
        """One play for each rank and number that a sorted hand could make, weakest first."""
        for rank, group in groupby(hand, key=lambda card: card[0]):
            cards = tuple(group)
            for count in range(1, len(cards) + 1):
                if self.takes(rank, count):
                    yield cards[:count]

    def after_play(self, play: Play) -> "Trick":
        if len({card.rank for card in play.cards}) != 1:
            raise IllegalMove("Play one to four cards of one rank.")
        if not self.takes(play.cards[0].rank, len(play.cards)):
            raise IllegalMove(f"{self.needs}.")
        return Trick((*self.plays, play))

    def after_pass(self, seat: int) -> "Trick":
        if not self.plays:
            raise IllegalMove("You lead this trick, so you cannot pass.")
        return Trick(self.plays, (*self.passed, seat))

    def is_won(self, holders: Collection[int]) -> bool:
        last = self.plays[-1]
        return last.cards[0].rank == TWO or all(
            seat == last.seat or seat in self.passed for seat in holders
        )
