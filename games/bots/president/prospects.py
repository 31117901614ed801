"""What a move leads to, as far as its own seat can tell. Nothing here is guessed or sampled."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import comb

from games.bots.president.guesses import known_cards, unseen_cards
from games.rules.cards import JOKER, Card, Cards, in_rank_order, rank_of, without
from games.rules.events import Play
from games.rules.game import Move
from games.rules.president.tricks import Trick
from games.rules.president.view import View

LONGEST_RUN = 8
"""The most cards for which a sure way out is looked for, since each one doubles the work."""


def by_rank(cards: Iterable[Card]) -> Counter[str]:
    return Counter(card.rank for card in cards)


@lru_cache(maxsize=1024)
def _draws(size: int, free: int, limits: tuple[tuple[int, int], ...]) -> int:
    """The ways to draw so many cards: any of the free ones, and from each group up to its limit."""
    if not limits:
        return comb(free, size)
    (there, most), rest = limits[0], limits[1:]
    return sum(comb(there, n) * _draws(size - n, free, rest) for n in range(min(size, most) + 1))


class Outlook:
    """One seat's knowledge of the other hands, and the rules as they bear on its own plays."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat, self.rules = view, view.seat, view.options.house_rules
        chair = view.order.index(view.seat)
        others = view.order[chair + 1 :] + view.order[:chair]
        self.rivals = [seat for seat in others if view.counts[seat]]
        self.unseen, self.known = by_rank(unseen_cards(view)), known_cards(view)
        self._runs: dict[tuple[Cards, str], bool] = {}

    def after(self, trick: Trick, cards: Cards) -> Trick:
        trick = trick.after_play(Play(self.seat, cards))
        for rule in self.rules:
            trick = rule.after_play(trick, [*self.rivals, self.seat])
        return trick

    def fresh_trick(self, ranks: str) -> Trick:
        trick = Trick(ranks=ranks)
        for rule in self.rules:
            trick = rule.before_trick(trick)
        return trick

    def drops(self, trick: Trick) -> bool:
        return any(rule.drops(trick) for rule in self.rules)

    def risk(self, trick: Trick, rival: int) -> float:
        """The share of the hands that this rival could hold which may answer the trick."""
        if rival not in trick.still_to_answer(self.rivals):
            return 0
        known = by_rank(self.known.get(rival, ()))
        hidden = self.view.counts[rival] - known.total()
        # How many of each rank can be drawn with no answer yet. A joker is an answer by itself, so
        # sets made up with one need no counting.
        harmless = {
            rank: size - 1 - known[rank]
            for rank in trick.ranks + JOKER
            for size in (len(trick.top), 1)
            if trick.takes(rank, size)
        }
        if min(harmless.values(), default=0) < 0:
            return 1
        idle = sum(there for rank, there in self.unseen.items() if rank not in harmless)
        limits = sorted((self.unseen[rank], most) for rank, most in harmless.items() if most)
        every = comb(self.unseen.total(), hidden)
        return (every - _draws(hidden, idle, tuple(limits))) / every

    def stands(self, trick: Trick) -> bool:
        return not any(self.risk(trick, rival) for rival in self.rivals)

    def is_last_play(self, hand: Cards, ranks: str) -> bool:
        """Whether the whole hand could be led at once, with no penalty."""
        if len(by_rank(hand).keys() - {JOKER}) > 1 or not hand:
            return False
        return not self.drops(self.after(self.fresh_trick(ranks), hand))

    def runs_out(self, hand: Cards, ranks: str) -> bool:
        """Whether, from the lead, the hand is sure to go out before anyone else plays a card."""
        if self.is_last_play(hand, ranks):
            return True
        if len(hand) > LONGEST_RUN:
            return False
        if (hand, ranks) not in self._runs:
            fresh = self.fresh_trick(ranks)
            plays = fresh.choices(in_rank_order(hand, ranks))
            tricks = (self.after(fresh, cards) for cards in plays)
            self._runs[hand, ranks] = any(
                self.stands(trick) and self.runs_out(without(hand, trick.top), trick.ranks)
                for trick in tricks
            )
        return self._runs[hand, ranks]


class Prospect:
    """A play or a pass. A pass has no cards, and leaves the trick as it is."""

    def __init__(self, outlook: Outlook, move: Move) -> None:
        view = outlook.view
        self.outlook, self.cards = outlook, move.cards
        self.kept = without(view.hand, move.cards)
        self.trick = outlook.after(view.trick, move.cards) if move.cards else view.trick
        self.rank = rank_of(move.cards) if move.cards else ""
        self.strength = self.strength_of(self.rank) if move.cards else -1
        self.revolts = self.trick.ranks != view.trick.ranks

    def strength_of(self, rank: str) -> int:
        """As the ranks stood before the move."""
        return (self.outlook.view.trick.ranks + JOKER).index(rank)

    def is_trump(self, rank: str) -> bool:
        """Whether one such card takes any trick, as the ranks stood before the move."""
        trick = self.outlook.view.trick
        return rank == JOKER or (rank == trick.trump and not trick.plain)

    @property
    def trumps(self) -> Cards:
        """Those that it spends."""
        return tuple(card for card in self.cards if self.is_trump(card.rank))

    @property
    def splits(self) -> bool:
        """Trumps are meant to be played one at a time."""
        return self.rank in by_rank(self.kept) and not self.is_trump(self.rank)

    @cached_property
    def risks(self) -> dict[int, float]:
        return {rival: self.outlook.risk(self.trick, rival) for rival in self.outlook.rivals}

    @property
    def wins_lead(self) -> bool:
        return bool(self.cards and self.kept) and not any(self.risks.values())

    @property
    def leaves_one_play(self) -> bool:
        return self.outlook.is_last_play(self.kept, self.trick.ranks)

    @property
    def runs_out(self) -> bool:
        return self.wins_lead and self.outlook.runs_out(self.kept, self.trick.ranks)

    @property
    def drops(self) -> bool:
        return not self.kept and self.outlook.drops(self.trick)

    @property
    def strands(self) -> bool:
        """Whether it leaves only cards on which going out is punished."""
        outlook, fresh = self.outlook, self.outlook.fresh_trick(self.trick.ranks)
        singles = (outlook.after(fresh, (card,)) for card in self.kept)
        return bool(self.kept) and all(map(outlook.drops, singles))
