"""Tries a seat's moves in many guessed deals, and plays each one out."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots.president.guesses import Guesses, has_large_hands
from games.bots.president.habits import Casual, Habit, Steady
from games.bots.president.opening import Opening
from games.bots.president.packed import pack
from games.bots.president.playout import Playout, position
from games.bots.president.terms import terms_of
from games.rules.cards import JOKER, Cards, rank_of, without
from games.rules.game import Move
from games.rules.president.view import View

EFFORT = 16_000
"""Playouts for a decision, times the cards still held. A count, so that a seed fixes the move."""
STAGES = 3
HABITS = (Casual, Steady)
MOST_PLAYS = 13
"""Among more than these, the effort is spread so thin that luck would choose."""


def choices(view: View) -> list[Move]:
    """The moves worth telling apart. Of gifts, only those from the weakest cards are."""
    if view.swap and view.owes:
        gifts = view.swap.gifts(view.hand[: view.owes + 4])
        distinct = {pack(cards, view.trick.ranks): cards for cards in reversed(gifts)}
        return [Move("give", cards) for cards in reversed(distinct.values())]
    plays = view.plays
    if len(plays) > MOST_PLAYS:
        plays = tuple(sorted(plays, key=lambda cards: _waste(cards, view.hand))[:MOST_PLAYS])
    moves = [Move("play", cards) for cards in plays]
    return [*moves, Move("pass")] if view.trick.plays else moves


def _waste(play: Cards, hand: Cards) -> int:
    """How far a play is from a whole set: the cards that it leaves behind, and its wild jokers."""
    rank = rank_of(play)
    wild = 0 if rank == JOKER else sum(card.rank == JOKER for card in play)
    return wild + sum(card.rank == rank for card in without(hand, play))


def _effort(view: View) -> int:
    """In a crowd each play is followed by many passes. From large hands, it sheds many cards."""
    if terms_of(view.options, len(view.order)).crowded:
        return EFFORT * 3 // 4
    return EFFORT * 5 // 4 if has_large_hands(view) else EFFORT


class Search:
    def __init__(self, view: View, chance: Random) -> None:
        assert view.seat is not None
        self.view, self.chance, self.guesses = view, chance, Guesses(view)
        self.me = view.order.index(view.seat)
        self.position = position(view)
        self.effort = _effort(view)

    def best(self, moves: Sequence[Move]) -> Move:
        """Drops the worse half at each stage. The earlier of two equal moves wins."""
        totals, cards = dict.fromkeys(moves, 0), max(16, sum(self.view.counts))
        for _ in range(STAGES):
            deals = max(8, self.effort // (STAGES * len(moves) * cards))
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
        cards = pack(move.cards, view.trick.ranks)
        if move.type == "play":
            return lambda playout: playout.place_after_play(me, cards)
        opening, givers = Opening(view, view.order[me]), [Steady] * len(view.order)
        mine = (*move.cards, *without(view.hand, move.cards))

        def give_and_play(playout: Playout) -> int:
            opening.give_back(playout.hands, givers, cards)
            return playout.place_from_lead(me, opening.leader(playout.hands, mine, self.chance))

        return give_and_play
