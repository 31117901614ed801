"""The rest of a round, played out on packed hands to see where one chair finishes.

This repeats the rules for the sake of speed, and a test holds the two to the same results.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.bots.president.habits import Habit
from games.bots.president.packed import TRUMP, Lot, upside_down
from games.rules.president.options import Options

Turn = tuple[int, Lot]
"""A chair, and what it plays."""


@cache
def _rounds_from(players: int) -> tuple[tuple[int, ...], ...]:
    """For each chair, the others in the order in which they answer it."""
    return tuple(
        tuple((chair + step) % players for step in range(1, players)) for chair in range(players)
    )


class Position(NamedTuple):
    """All that the table can see. The default is the start of a round."""

    finished: int = 0
    """How many have gone out and kept their place."""
    dropped: int = 0
    winner: int = 0
    """The chair that made the last play. Its rank and size follow."""
    rank: int = -1
    size: int = 0
    run: int = 0
    """How many cards of that rank lie together."""
    locked: int = 0
    """A bit for each chair that is locked out."""


START = Position()


class Playout:
    """Chairs count from the round's first leader. It is used once, and uses up its hands."""

    def __init__(
        self,
        options: Options,
        hands: list[int],
        habits: Sequence[type[Habit]],
        at: Position = START,
    ) -> None:
        self.options, self.hands, self.habits = options, hands, habits
        self.after = _rounds_from(len(hands))
        self.finished, self.dropped, self.winner, self.rank, self.size, self.run, self.locked = at

    def hand_over(self, cards: int, giver: int, taker: int) -> None:
        self.hands[giver] -= cards
        self.hands[taker] += cards

    def place_from_lead(self, me: int) -> int:
        return self._place(me, None)

    def place_after_play(self, me: int, lot: Lot) -> int:
        return self._place(me, (me, lot))

    def place_after_pass(self, me: int) -> int:
        self.locked |= self.options.pass_locks_out << me
        others = self.after[me]
        return self._place(me, self._answer(others[: others.index(self.winner)], False))

    def _place(self, me: int, turn: Turn | None) -> int:
        hands, options = self.hands, self.options
        while True:
            chair, (rank, size) = turn or self._lead()
            hands[chair] -= size << 4 * rank
            if not hands[chair] and (place := self._go_out(chair, rank, me)):
                return place
            matched = rank == self.rank
            self.run = self.run + size if matched else size
            self.winner, self.rank, self.size = chair, rank, size
            if size == 4 and options.revolution:
                hands[:] = map(upside_down, hands)
                self.rank = TRUMP - rank
            won = rank == TRUMP or (self.run == 4 and options.four_clears)
            turn = None if won else self._answer(self.after[chair], matched)

    def _go_out(self, chair: int, rank: int, me: int) -> int | None:
        """My place, if this settles it."""
        players = len(self.hands)
        if rank == TRUMP and self.options.no_finish_on_two:
            place = players - self.dropped
            self.dropped += 1
        else:
            place = self.finished = self.finished + 1
        if chair == me:
            return place
        return self.finished + 1 if self.finished + self.dropped == players - 1 else None

    def _lead(self) -> Turn:
        chair, hands = self.winner, self.hands
        while not hands[chair]:
            chair = self.after[chair][0]
        self.rank, self.locked = -1, 0
        return chair, self.habits[chair].lead(hands[chair], self.options.no_finish_on_two)

    def _answer(self, chairs: Sequence[int], skip: bool) -> Turn | None:
        hands, habits, options, size = self.hands, self.habits, self.options, self.size
        floor = self.rank if options.equal_skips else self.rank + 1
        for chair in chairs:
            if not hands[chair] or self.locked >> chair & 1:
                continue
            if skip:
                skip = False
            elif lot := habits[chair].follow(hands[chair], floor, size, options.no_finish_on_two):
                return chair, lot
            elif options.pass_locks_out:
                self.locked |= 1 << chair
        return None
