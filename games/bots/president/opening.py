"""What comes before the first trick, on packed hands: the exchange, and who is to lead."""

from collections.abc import Sequence
from random import Random

from games.bots.president.habits import Habit
from games.bots.president.packed import ONE_OF, count_of, strongest, weakest
from games.bots.president.terms import terms_of
from games.rules.cards import SUITS, Card, Cards, without
from games.rules.president.house_rules.hierarchy import LowestCardLeads
from games.rules.president.state import State
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import View


class Opening:
    """As one seat imagines it. Hands are listed by chair, and changed in place."""

    def __init__(self, table: View | State, seat: int) -> None:
        chair = table.order.index
        self.options, self.me = table.options, chair(seat)
        self.terms = terms_of(table.options, len(table.order))
        self.owed = [
            (chair(swap.upper), chair(swap.lower), swap.size)
            for swap in table.swaps
            if not swap.settled
        ]

    def take_tribute(self, hands: list[int]) -> None:
        for upper, lower, size in self.owed:
            for _ in range(size):
                _hand_over(hands, ONE_OF[strongest(hands[lower])], lower, upper)

    def give_back(self, hands: list[int], habits: Sequence[type[Habit]], gift: int = 0) -> None:
        """Each by habit, unless my own gift is named."""
        for upper, lower, size in self.owed:
            named = gift if upper == self.me else 0
            cards = named or habits[upper].give(hands[upper], size, self.terms)
            _hand_over(hands, cards, upper, lower)

    def leader(self, hands: list[int], mine: Cards, chance: Random) -> int:
        """Mine are the cards that I had before the exchange, with any that I gave away first."""
        if self.options.first_lead == "lowest_card":
            lowest = self._lowest_cards(hands, mine, chance)
            return LowestCardLeads().first_leader(0, range(len(hands)), lowest)
        return len(hands) - 1 if self.options.first_lead == "last_chair" else 0

    def _lowest_cards(self, hands: list[int], mine: Cards, chance: Random) -> tuple[Cards, ...]:
        """Each chair's cards of the lowest rank in play, with a guess at the suits not seen."""
        rank = min(map(weakest, hands))
        every = tuple(Card(WEAKEST_FIRST[rank] + suit) for suit in SUITS) * self.options.decks
        seen = tuple(card for card in mine if card in every)
        given = max(0, len(seen) - count_of(hands[self.me], rank))
        # The exchange pairs chairs that are as far from the top as from the bottom.
        known = {len(hands) - 1 - self.me: seen[:given], self.me: seen[given:]}
        unseen = list(without(every, seen))
        chance.shuffle(unseen)
        lowest = []
        for chair, hand in enumerate(hands):
            cards = known.get(chair, ())
            while len(cards) < count_of(hand, rank):
                cards += (unseen.pop(),)
            lowest.append(cards)
        return tuple(lowest)


def _hand_over(hands: list[int], cards: int, giver: int, taker: int) -> None:
    hands[giver] -= cards
    hands[taker] += cards
