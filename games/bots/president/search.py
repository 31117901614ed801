"""Tries a seat's moves in many guessed deals, and plays each one out."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from games.bots.president.guesses import Guesses
from games.bots.president.habits import Casual, Habit, Steady
from games.bots.president.packed import lot_of, pack
from games.bots.president.playout import Playout, Position
from games.rules.game import Move
from games.rules.president.view import View

EFFORT = 16_000
"""Playouts for a decision, times the cards still held. A count, so that a seed fixes the move."""
STAGES = 3
HABITS = (Casual, Steady)


def choices(view: View) -> list[Move]:
    """The moves worth telling apart. Of gifts, only those from the weakest cards are."""
    if view.owes:
        gifts = combinations(view.hand[: view.owes + 4], view.owes)
        distinct = {pack(cards, view.trick.ranks): cards for cards in reversed(list(gifts))}
        return [Move("give", cards) for cards in reversed(distinct.values())]
    plays = [Move("play", cards) for cards in view.plays]
    return [*plays, Move("pass")] if view.trick.plays else plays


class Search:
    def __init__(self, view: View, chance: Random) -> None:
        assert view.seat is not None
        self.view, self.chance, self.guesses = view, chance, Guesses(view)
        self.me = view.order.index(view.seat)
        self.position = position(view)

    def best(self, moves: Sequence[Move], effort: int = EFFORT) -> Move:
        """Drops the worse half at each stage. The earlier of two equal moves wins."""
        totals = dict.fromkeys(moves, 0)
        for _ in range(STAGES):
            deals = max(8, effort // (STAGES * len(moves) * max(16, sum(self.view.counts))))
            for move, places in zip(moves, self.places(moves, deals), strict=True):
                totals[move] += sum(places)
            moves = sorted(moves, key=totals.__getitem__)[: max(2, -(-len(moves) // 2))]
        return moves[0]

    def places(self, moves: Sequence[Move], deals: int) -> list[list[int]]:
        """For each move, where it finished in each deal. All meet the same deals and players."""
        view, me, random = self.view, self.me, self.chance.random
        trials = [self._trial(move) for move in moves]
        places: list[list[int]] = [[] for _ in moves]
        for _ in range(deals):
            hands = self.guesses.deal(self.chance)
            habits: list[type[Habit]] = [HABITS[random() < 0.5] for _ in hands]
            habits[me] = Steady
            for trial, found in zip(trials, places, strict=True):
                found.append(trial(Playout(view.options, hands.copy(), habits, self.position)))
        return places

    def _trial(self, move: Move) -> Callable[[Playout], int]:
        view, me = self.view, self.me
        if move.type == "pass":
            return lambda playout: playout.place_after_pass(me)
        if move.type == "play":
            lot = lot_of(move.cards, view.trick.ranks)
            return lambda playout: playout.place_after_play(me, lot)
        gift = pack(move.cards, view.trick.ranks)
        owed = [
            (view.order.index(swap.upper), view.order.index(swap.lower), swap.size)
            for swap in view.swaps
            if not swap.settled
        ]

        def give_and_play(playout: Playout) -> int:
            for upper, lower, size in owed:
                given = gift if upper == me else Steady.give(playout.hands[upper], size)
                playout.hand_over(given, upper, lower)
            return playout.place_from_lead(me)

        return give_and_play


def position(view: View) -> Position:
    trick, dropped = view.trick, len(view.dropped)
    position = Position(finished=len(view.out) - dropped, dropped=dropped)
    if not trick.plays:
        return position
    ranks = [card.rank for play in trick.plays for card in play.cards]
    rank, size = lot_of(trick.top, trick.ranks)
    return position._replace(
        winner=view.order.index(trick.plays[-1].seat),
        rank=rank,
        size=size,
        run=ranks.count(ranks[-1]),
        locked=sum(1 << view.order.index(seat) for seat in trick.locked_out),
    )
