"""House rules about how a round begins and ends, and so about rising and falling."""

from collections.abc import Sequence

from games.rules.cards import JOKER
from games.rules.messages import Message
from games.rules.president.exchange import Hands, Swap
from games.rules.president.house_rules.base import HouseRule
from games.rules.president.tricks import WEAKEST_FIRST, Trick

LOWEST_SUIT_FIRST = "CDHS"


class Exchange(HouseRule):
    key = "exchange"
    name = Message("Card exchange")
    summary = Message(
        "From round two, last place hands the President their two best cards and gets two "
        "back. The next pair in swap one."
    )

    def swaps(self, hierarchy: Sequence[int]) -> Sequence[Swap]:
        return Swap(hierarchy[0], hierarchy[-1], 2), Swap(hierarchy[1], hierarchy[-2], 1)


class ReturnLowest(HouseRule):
    key = "return_lowest"
    name = Message("The lowest go back")
    summary = Message("In the exchange, the cards that go back must be the lowest in the hand.")
    needs = "exchange"

    def before_swap(self, swap: Swap) -> Swap:
        return swap._replace(lowest_only=True)


class LastChairLeads(HouseRule):
    key = "first_lead"
    value = "last_chair"
    name = Message("The last chair leads")
    summary = Message("Whoever deals leads the round’s first trick.")

    def first_leader(self, leader: int, chairs: Sequence[int], hands: Hands) -> int:
        return chairs[-1]


class LowestCardLeads(HouseRule):
    key = "first_lead"
    value = "lowest_card"
    name = Message("The lowest card leads")
    summary = Message(
        "Whoever holds the lowest card leads the round’s first trick, with any cards. Clubs are "
        "lowest, then diamonds, hearts and spades."
    )

    def first_leader(self, leader: int, chairs: Sequence[int], hands: Hands) -> int:
        *_, chair = min(
            (WEAKEST_FIRST.index(card.rank), LOWEST_SUIT_FIRST.index(card.suit), chair)
            for chair, seat in enumerate(chairs)
            for card in hands[seat]
            if card.rank != JOKER
        )
        return chairs[chair]


class NoFinishOnTwo(HouseRule):
    key = "no_finish_on_two"
    name = Message("No finishing on a 2")
    summary = Message("Go out on a 2 and you drop to the bottom.")

    def drops(self, trick: Trick) -> bool:
        return trick.trumped


class Downfall(HouseRule):
    key = "downfall"
    name = Message("The President’s downfall")
    summary = Message(
        "If anyone else is first out, the President throws in their cards and drops to the bottom."
    )

    def topples(self, hierarchy: Sequence[int]) -> int | None:
        return hierarchy[0]
