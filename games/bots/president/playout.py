"""The rest of a round, played out on packed hands to see where one chair finishes.

This repeats the rules for the sake of speed, and a test holds the two to the same results.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.bots.president.habits import Habit
from games.bots.president.packed import MARK_OF, ONE_OF, RANK_AND_SIZE, TWO, pack, upside_down
from games.bots.president.terms import terms_of
from games.rules.president.house_rules.tricks import FOUR
from games.rules.president.options import Options
from games.rules.president.view import View

Turn = tuple[int, int]
"""A chair, and the cards that it plays."""


@cache
def _rounds_from(players: int) -> tuple[tuple[int, ...], ...]:
    """For each chair, the others in the order in which they answer it."""
    return tuple(
        tuple((chair + step) % players for step in range(1, players)) for chair in range(players)
    )


class Position(NamedTuple):
    """All that the table can see. The default is the start of an establishing round."""

    titled: bool = False
    """Whether the first chair is a President's."""
    upturned: bool = False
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


def position(view: View) -> Position:
    trick, dropped = view.trick, len(view.dropped)
    between = Position(view.titled, trick.reversed, len(view.out) - dropped, dropped)
    if not trick.plays:
        return between
    rank, size = RANK_AND_SIZE[pack(trick.top, trick.ranks)]
    return between._replace(
        winner=view.order.index(trick.plays[-1].seat),
        rank=rank,
        size=size,
        run=trick.run,
        locked=sum(1 << view.order.index(seat) for seat in trick.locked_out),
    )


class Playout:
    """It is used once, and uses up its hands. They and the habits are listed by chair."""

    def __init__(
        self, options: Options, hands: list[int], habits: Sequence[type[Habit]], at: Position
    ) -> None:
        self.options, self.hands, self.habits = options, hands, habits
        self.titled, self.upturned, self.finished, self.dropped = at[:4]
        self.winner, self.rank, self.size, self.run, self.locked = at[4:]
        self.after = _rounds_from(len(hands))
        self.terms = terms_of(options, len(hands), self.upturned)
        self.step_up = 0 if options.equal_skips or options.equal_plays else 1

    def place_from_lead(self, me: int, leader: int) -> int:
        self.winner = leader
        return self._place(me, None)

    def place_after_play(self, me: int, cards: int) -> int:
        return self._place(me, (me, cards))

    def place_after_pass(self, me: int) -> int:
        self.locked |= self.options.pass_locks_out << me
        others = self.after[me]
        return self._place(me, self._answer(others[: others.index(self.winner)], False))

    def _place(self, me: int, turn: Turn | None) -> int:
        hands, options = self.hands, self.options
        while True:
            chair, cards = turn or self._lead()
            rank, size = RANK_AND_SIZE[cards]
            hands[chair] -= cards
            if not hands[chair] and (place := self._go_out(chair, rank, me)):
                return place
            matched = rank == self.rank
            self.run = self.run + size if matched else size
            self.winner, self.rank, self.size = chair, rank, size
            won = (
                rank >= self.terms.trump
                or MARK_OF[rank] == self.terms.eights
                or (self.run >= FOUR and options.four_clears)
            )
            if size >= FOUR and options.revolution:
                self._turn_over()
            turn = None if won else self._answer(self.after[chair], matched and options.equal_skips)

    def _turn_over(self) -> None:
        self.hands[:] = map(upside_down, self.hands)
        self.rank, self.upturned = TWO - self.rank, not self.upturned
        self.terms = terms_of(self.options, len(self.hands), self.upturned)

    def _go_out(self, chair: int, rank: int, me: int) -> int | None:
        """My place, if this settles it."""
        hands = self.hands
        if rank >= TWO and self.options.no_finish_on_two:
            place = self._drop(chair)
        else:
            place = self.finished = self.finished + 1
            if place == 1 and self.titled and self.options.downfall and hands[0] and chair != me:
                chair, place = 0, self._drop(0)
        if chair == me:
            return place
        return self.finished + 1 if self.finished + self.dropped == len(hands) - 1 else None

    def _drop(self, chair: int) -> int:
        """To the lowest place that is free."""
        self.hands[chair] = 0
        self.dropped += 1
        return len(self.hands) + 1 - self.dropped

    def _lead(self) -> Turn:
        chair, hands = self.winner, self.hands
        while not hands[chair]:
            chair = self.after[chair][0]
        self.rank, self.locked = -1, 0
        return chair, self.habits[chair].lead(hands[chair], self.terms)

    def _answer(self, chairs: Sequence[int], skip: bool) -> Turn | None:
        hands, size, terms = self.hands, self.size, self.terms
        floor, locks = self.rank + self.step_up, self.options.pass_locks_out
        # Most turns are passes by hands with no card high enough, which need not be asked.
        least = ONE_OF[floor if floor < terms.trump else terms.trump]
        for chair in chairs:
            if not (hand := hands[chair]) or (locks and self.locked >> chair & 1):
                continue
            if skip:
                skip = False
            elif hand >= least and (cards := self.habits[chair].follow(hand, floor, size, terms)):
                return chair, cards
            elif locks:
                self.locked |= 1 << chair
        return None
