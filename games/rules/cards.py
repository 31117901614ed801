"""Playing cards, which round-trip through two characters such as ``TS``."""

from collections.abc import Iterable, Sequence
from functools import cache

from games.rules.errors import Malformed
from games.rules.fields import quoted
from games.rules.messages import Message

RANKS = "A23456789TJQK"
SUITS = "SDHC"
SUIT_SIGNS = dict(zip(SUITS, "♠♦♥♣", strict=True))
SUIT_NAMES: dict[str, str] = {
    "S": Message("spades"),
    "D": Message("diamonds"),
    "H": Message("hearts"),
    "C": Message("clubs"),
}
RANK_NAMES = {rank: rank for rank in RANKS} | {
    "A": Message("ace"),
    "T": "10",
    "J": Message("jack"),
    "Q": Message("queen"),
    "K": Message("king"),
}
COUNT_NAMES = (
    Message.in_context("how many cards", "no"),
    Message.in_context("how many cards", "one"),
    Message.in_context("how many cards", "two"),
    Message.in_context("how many cards", "three"),
    Message.in_context("how many cards", "four"),
)


class Card(str):
    __slots__ = ()

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> str:
        return self[1]

    @property
    def sign(self) -> str:
        """As it is printed: ``10♠``."""
        return self.rank.replace("T", "10") + SUIT_SIGNS[self.suit]

    @property
    def name(self) -> Message:
        """As it is said: ``queen of hearts``."""
        return Message("{rank} of {suit}", rank=RANK_NAMES[self.rank], suit=SUIT_NAMES[self.suit])


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
_BY_TEXT: dict[str, Card] = {card: card for card in DECK}


def parse_card(text: object) -> Card:
    if isinstance(text, str) and text in _BY_TEXT:
        return _BY_TEXT[text]
    raise Malformed("A card is a rank and a suit, such as “TS”, not {text}.", text=quoted(text))


def parse_cards(texts: object) -> Cards:
    if not isinstance(texts, list | tuple):
        raise Malformed("Cards must be given as a list.")
    return tuple(parse_card(text) for text in texts)


def in_rank_order(cards: Iterable[Card], ranks: str) -> Cards:
    return tuple(sorted(cards, key=lambda card: (ranks.index(card[0]), SUITS.index(card[1]))))


def cards_in_words(count: int) -> Message:
    number = COUNT_NAMES[count]
    return Message.plural("{number} card", "{number} cards", count, number=number)


def set_in_words(cards: Sequence[Card]) -> Message:
    """Cards of one rank, as they are called at the table: ``an ace``, ``two 9s``."""
    return _so_many(cards[0].rank, len(cards))


@cache
def _so_many(rank: str, count: int) -> Message:
    number = COUNT_NAMES[count]
    match rank:
        case "A":
            return Message.plural("an ace", "{number} aces", count, number=number)
        case "K":
            return Message.plural("a king", "{number} kings", count, number=number)
        case "Q":
            return Message.plural("a queen", "{number} queens", count, number=number)
        case "J":
            return Message.plural("a jack", "{number} jacks", count, number=number)
        case "8":
            return Message.plural("an 8", "{number} 8s", count, number=number)
    return Message.plural(
        "a {rank}", "{number} {rank}s", count, number=number, rank=RANK_NAMES[rank]
    )
