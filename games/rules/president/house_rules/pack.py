"""House rules about the cards in the pack."""

from games.rules.cards import JOKERS, Cards
from games.rules.messages import Message
from games.rules.president.house_rules.base import HouseRule
from games.rules.president.tricks import Trick


class Jokers(HouseRule):
    key = "jokers"
    name = Message("Jokers")
    summary = Message(
        "Two in a deck. A joker counts as one more card of any set, and by itself it beats "
        "anything."
    )

    def to_pack(self, cards: Cards) -> Cards:
        return cards + JOKERS

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(jokers=True)


class TwoDecks(HouseRule):
    key = "decks"
    value = 2
    name = Message("Two decks")
    summary = Message("Every card comes twice, so sets are larger and up to 16 can play.")

    def to_pack(self, cards: Cards) -> Cards:
        return cards * 2

    def before_trick(self, trick: Trick) -> Trick:
        return trick._replace(decks=2)
