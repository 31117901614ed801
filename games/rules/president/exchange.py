"""Cards that change hands before a round: tribute up the hierarchy, and as many back."""

from itertools import combinations
from typing import NamedTuple

from games.rules.cards import Cards, in_rank_order, without
from games.rules.cards import cards_in_words as cards_in_words
from games.rules.errors import IllegalMove
from games.rules.president.tricks import WEAKEST_FIRST

Hands = tuple[Cards, ...]


class Swap(NamedTuple):
    upper: int
    lower: int
    size: int
    tribute: Cards = ()
    returned: Cards = ()
    settled: bool = False
    lowest_only: bool = False

    def seen_by(self, seat: int | None) -> "Swap":
        if seat in (self.upper, self.lower):
            return self
        return Swap(self.upper, self.lower, self.size, (), (), self.settled, self.lowest_only)

    def take_tribute(self, hands: Hands) -> tuple["Swap", Hands]:
        best = hands[self.lower][-self.size :]
        return self._replace(tribute=best), _hand_over(hands, best, self.lower, self.upper)

    def gifts(self, hand: Cards) -> list[Cards]:
        """What could be given back from a sorted hand, the lowest first."""
        distinct = dict.fromkeys(combinations(hand, self.size))
        return [cards for cards in distinct if self._allows(cards, hand)]

    def give_back(self, cards: Cards, hands: Hands) -> tuple["Swap", Hands]:
        hand = hands[self.upper]
        if len(cards) != self.size:
            raise IllegalMove("Choose {cards} to give back.", cards=cards_in_words(self.size))
        if len(without(hand, cards)) + self.size != len(hand):
            raise IllegalMove("You can only give cards that you hold.")
        if not self._allows(cards, hand):
            raise IllegalMove("At this table, your lowest cards go back.")
        settled = self._replace(returned=cards, settled=True)
        return settled, _hand_over(hands, cards, self.upper, self.lower)

    def _allows(self, cards: Cards, hand: Cards) -> bool:
        return not self.lowest_only or _ranks(cards) == _ranks(hand[: self.size])


def _ranks(cards: Cards) -> list[str]:
    return sorted(card.rank for card in cards)


def _hand_over(hands: Hands, cards: Cards, giver: int, taker: int) -> Hands:
    changed = {
        giver: without(hands[giver], cards),
        taker: in_rank_order((*hands[taker], *cards), WEAKEST_FIRST),
    }
    return tuple(changed.get(seat, hand) for seat, hand in enumerate(hands))
