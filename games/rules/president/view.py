"""What one seat may know of a game of President."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.rules.cards import Cards
from games.rules.events import Pass, Play, Sweep
from games.rules.president.exchange import Swap
from games.rules.president.options import Options
from games.rules.president.titles import Title, may_order_drink, titles_in
from games.rules.president.tricks import Trick


class Phase(StrEnum):
    DEAL = "deal"
    EXCHANGE = "exchange"
    PLAY = "play"
    SWEEP = "sweep"
    OVER = "over"

    @cached_property
    def in_play(self) -> bool:
        """Whether a round is under way."""
        return self not in (Phase.DEAL, Phase.OVER)


def first_out(out: Sequence[int], dropped: Sequence[int]) -> int | None:
    """Those who have dropped to the bottom do not count."""
    return next((seat for seat in out if seat not in dropped), None)


class View(NamedTuple):
    seat: int | None
    hand: Cards
    options: Options
    phase: Phase
    rounds: int
    order: tuple[int, ...]
    turn: int | None
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    trick: Trick
    swept: Cards
    out: tuple[int, ...]
    dropped: tuple[int, ...]
    swaps: tuple[Swap, ...]
    """Only this seat's own shows its cards."""
    turns: tuple[Play | Pass | Sweep, ...]
    fallen: int | None = None
    """A President who had to give up their cards this round."""

    @property
    def places(self) -> dict[int, int]:
        """The places that those who are out have made sure of."""
        clean = [seat for seat in self.out if seat not in self.dropped]
        lowest = {seat: len(self.order) - n for n, seat in enumerate(self.dropped)}
        return {seat: place for place, seat in enumerate(clean, 1)} | lowest

    @property
    def swap(self) -> Swap | None:
        """This seat's part in the round's exchange."""
        return next((swap for swap in self.swaps if self.seat in (swap.upper, swap.lower)), None)

    @property
    def owes(self) -> int:
        """How many cards this seat must give back now."""
        swap = self.swap if self.phase is Phase.EXCHANGE else None
        return swap.size if swap and swap.upper == self.seat and not swap.settled else 0

    @property
    def gifts(self) -> list[Cards]:
        """What this seat could give back now, the lowest first."""
        return self.swap.gifts(self.hand) if self.swap and self.owes else []

    @property
    def titled(self) -> bool:
        return self.options.has_titles(self.rounds)

    @property
    def titles(self) -> dict[int, Title]:
        return titles_in(self.order) if self.titled else {}

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def plays(self) -> tuple[Cards, ...]:
        if self.phase is Phase.PLAY and self.my_turn:
            return tuple(self.trick.choices(self.hand))
        return ()

    @property
    def outranked(self) -> tuple[int, ...]:
        """The other seats for which this one may order a drink."""
        titles = self.titles
        mine = None if self.seat is None else titles.get(self.seat)
        return tuple(
            seat for seat in titles if seat != self.seat and may_order_drink(mine, titles[seat])
        )
