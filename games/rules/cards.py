"""Playing cards, which round-trip through two characters such as ``TS``."""

from collections.abc import Iterable, Sequence

from games.rules.errors import Malformed
from games.rules.fields import quoted

RANKS = "A23456789TJQK"
SUITS = "SDHC"
SUIT_SIGNS = dict(zip(SUITS, "♠♦♥♣", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spades", "diamonds", "hearts", "clubs"), strict=True))
RANK_NAMES = {rank: rank for rank in RANKS} | {
    "A": "ace",
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
COUNT_NAMES = ("no", "one", "two", "three", "four")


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
    def name(self) -> str:
        """As it is said: ``queen of hearts``."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
_BY_TEXT: dict[str, Card] = {card: card for card in DECK}


def parse_card(text: object) -> Card:
    if isinstance(text, str) and text in _BY_TEXT:
        return _BY_TEXT[text]
    raise Malformed(f"A card is a rank and a suit, such as “TS”, not {quoted(text)}.")


def parse_cards(texts: object) -> Cards:
    if not isinstance(texts, list | tuple):
        raise Malformed("Cards must be given as a list.")
    return tuple(parse_card(text) for text in texts)


def in_rank_order(cards: Iterable[Card], ranks: str) -> Cards:
    return tuple(sorted(cards, key=lambda card: (ranks.index(card[0]), SUITS.index(card[1]))))


def set_in_words(cards: Sequence[Card]) -> str:
    """Cards of one rank, as they are called at the table: ``an ace``, ``two 9s``."""
    rank = RANK_NAMES[cards[0].rank]
    if len(cards) > 1:
        return f"{COUNT_NAMES[len(cards)]} {rank}s"
    return f"{'an' if rank in ('8', 'ace') else 'a'} {rank}"
