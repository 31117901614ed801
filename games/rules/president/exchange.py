"""Cards that change hands before a round: tribute up the hierarchy, and as many back."""

from typing import NamedTuple

from games.rules.cards import Cards, in_rank_order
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

    def seen_by(self, seat: int | None) -> "Swap":
        if seat in (self.upper, self.lower):
            return self
        return Swap(self.upper, self.lower, self.size, settled=self.settled)

    def take_tribute(self, hands: Hands) -> tuple["Swap", Hands]:
        best = hands[self.lower][-self.size :]
        return self._replace(tribute=best), _hand_over(hands, best, self.lower, self.upper)

    def give_back(self, cards: Cards, hands: Hands) -> tuple["Swap", Hands]:
        if len(cards) != self.size:
            raise IllegalMove("Choose {cards} to give back.", cards=cards_in_words(self.size))
        if len(set(cards) & set(hands[self.upper])) != self.size:
            raise IllegalMove("You can only give cards that you hold.")
        settled = self._replace(returned=cards, settled=True)
        return settled, _hand_over(hands, cards, self.upper, self.lower)


def _hand_over(hands: Hands, cards: Cards, giver: int, taker: int) -> Hands:
    changed = {
        giver: tuple(card for card in hands[giver] if card not in cards),
        taker: in_rank_order((*hands[taker], *cards), WEAKEST_FIRST),
    }
    return tuple(changed.get(seat, hand) for seat, hand in enumerate(hands))
