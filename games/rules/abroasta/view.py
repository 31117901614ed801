"""What one seat may know of a game of Abroasta."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.abroasta.options import Options
from games.rules.abroasta.piles import Middle
from games.rules.cards import Card, Cards

Slots = tuple[Card | None, ...]
"""A sorted hand in which each laid card has left its gap."""


class Phase(StrEnum):
    DEAL = "deal"
    READY = "ready"
    RACE = "race"
    SLAP = "slap"
    OVER = "over"


class Score(NamedTuple):
    pile: int
    penalty: int

    @property
    def points(self) -> int:
        return self.pile + self.penalty


class View(NamedTuple):
    seat: int | None
    slots: Slots
    """Empty until the dealer has called go."""
    options: Options
    phase: Phase
    rounds: int
    dealer: int | None
    ready: frozenset[int]
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    middle: Middle
    finisher: int | None
    scores: tuple[Score, ...]
    """Of the round just finished, until the next deal."""
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    losers: tuple[int, ...]

    @property
    def hand(self) -> Cards:
        return held(self.slots)

    @property
    def playable(self) -> Cards:
        return self.middle.playable(self.hand) if self.phase is Phase.RACE else ()

    @property
    def slappers(self) -> tuple[int, ...]:
        """The seats that may slap now."""
        if self.phase is not Phase.SLAP or self.finisher is None:
            return ()
        done = {pile.slapped_by for pile in self.middle.piles}
        if self.finisher not in done:
            return (self.finisher,)
        return tuple(seat for seat in range(len(self.totals)) if seat not in done)

    @property
    def all_ready(self) -> bool:
        return len(self.ready) == len(self.totals) - 1


def held(slots: Slots) -> Cards:
    return tuple(filter(None, slots))
