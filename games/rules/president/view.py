"""What one seat may know of a game of President."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.cards import Cards
from games.rules.president.options import Options
from games.rules.president.titles import Title, may_order_drink, titles_in
from games.rules.president.tricks import Trick


class Phase(StrEnum):
    DEAL = "deal"
    PLAY = "play"
    SWEEP = "sweep"
    OVER = "over"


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

    @property
    def titles(self) -> dict[int, Title]:
        return titles_in(self.order) if self.rounds else {}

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
