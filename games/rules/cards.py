"""Playing cards, which round-trip through two characters such as ``TS``."""

from collections.abc import Iterable, Sequence
from functools import cache

from games.rules.errors import Malformed
from games.rules.fields import quoted
from games.rules.messages import Message

RANKS = "A23456789TJQK"
SUITS = "SDHC"
JOKER = "X"
"""A joker's rank. Its suit is its colour: ``B`` or ``R``."""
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
RANK_LETTERS = {rank: rank for rank in RANKS} | {
    # Translators: This and the next three are drawn in a card's corner, and typed to pick it. Give
    # the capital that your packs print, or two letters at most.
    "A": Message.in_context("the letter on an ace", "A"),
    "T": "10",
    # Translators: As your packs print it: V in French, B in German.
    "J": Message.in_context("the letter on a jack", "J"),
    # Translators: As your packs print it: D in French and German.
    "Q": Message.in_context("the letter on a queen", "Q"),
    # Translators: As your packs print it: R in French.
    "K": Message.in_context("the letter on a king", "K"),
}
COUNT_NAMES = (
    Message.in_context("how many cards", "no"),
    Message.in_context("how many cards", "one"),
    Message.in_context("how many cards", "two"),
    Message.in_context("how many cards", "three"),
    Message.in_context("how many cards", "four"),
    Message.in_context("how many cards", "five"),
    Message.in_context("how many cards", "six"),
    Message.in_context("how many cards", "seven"),
    Message.in_context("how many cards", "eight"),
    Message.in_context("how many cards", "nine"),
    Message.in_context("how many cards", "ten"),
    Message.in_context("how many cards", "eleven"),
    Message.in_context("how many cards", "twelve"),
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
        """As an English pack prints it, for commands: ``10♠``."""
        if self.rank == JOKER:
            return "★"
        return self.rank.replace("T", "10") + SUIT_SIGNS[self.suit]

    @property
    def label(self) -> str:
        """Its ``sign`` for a player, whose own pack may have other letters."""
        return self.sign if self.rank == JOKER else _label(self.rank, self.suit)

    @property
    def name(self) -> Message:
        """As it is said: ``queen of hearts``."""
        if self.rank == JOKER:
            return Message("red joker") if self.suit == "R" else Message("black joker")
        # Each rank has its own message, since its gender may change the words round it.
        suit = SUIT_NAMES[self.suit]
        match self.rank:
            case "A":
                return Message("ace of {suit}", suit=suit)
            case "K":
                return Message("king of {suit}", suit=suit)
            case "Q":
                return Message("queen of {suit}", suit=suit)
            case "J":
                return Message("jack of {suit}", suit=suit)
        return Message("{rank} of {suit}", rank=RANK_NAMES[self.rank], suit=suit)


@cache
def _label(rank: str, suit: str) -> Message:
    # Translators: Such as Q♥. Keep the order in which your other sentences write 4♣.
    return Message.in_context(
        "a card in short", "{letter}{suit}", letter=RANK_LETTERS[rank], suit=SUIT_SIGNS[suit]
    )


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
JOKERS: Cards = (Card("XB"), Card("XR"))
_BY_TEXT: dict[str, Card] = {card: card for card in DECK + JOKERS}


def parse_card(text: object) -> Card:
    if isinstance(text, str) and text in _BY_TEXT:
        return _BY_TEXT[text]
    raise Malformed("A card is a rank and a suit, such as “TS”, not {text}.", text=quoted(text))


def parse_cards(texts: object) -> Cards:
    if not isinstance(texts, list | tuple):
        raise Malformed("Cards must be given as a list.")
    return tuple(parse_card(text) for text in texts)


def in_rank_order(cards: Iterable[Card], ranks: str) -> Cards:
    """Jokers come last, and the red after the black."""
    ranks, suits = ranks + JOKER, SUITS + "BR"
    return tuple(sorted(cards, key=lambda card: (ranks.index(card[0]), suits.index(card[1]))))


def rank_of(cards: Sequence[Card]) -> str:
    """Of a set, in which jokers take the rank of the other cards."""
    # As text, a joker sorts after every other card.
    return min(cards)[0]


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """Less one copy of each card that it holds."""
    kept = list(hand)
    for card in cards:
        if card in kept:
            kept.remove(card)
    return tuple(kept)


def cards_in_words(count: int) -> Message:
    number = COUNT_NAMES[count]
    return Message.plural("{number} card", "{number} cards", count, number=number)


def set_in_words(cards: Sequence[Card]) -> Message:
    """Cards of one rank, as they are called at the table: ``an ace``, ``two 9s``."""
    return set_called(rank_of(cards), len(cards))


@cache
def rank_in_words(rank: str) -> Message:
    """Any card of that rank. A language that counts with a word such as 枚 needs none here."""
    match rank:
        case "A":
            # Translators: These are the object of a sentence, such as “Needs an ace”.
            return Message.in_context("any card of a rank", "an ace")
        case "K":
            return Message.in_context("any card of a rank", "a king")
        case "Q":
            return Message.in_context("any card of a rank", "a queen")
        case "J":
            return Message.in_context("any card of a rank", "a jack")
        case "X":
            return Message.in_context("any card of a rank", "a joker")
        case "8":
            return Message.in_context("any card of a rank", "an 8")
    return Message.in_context("any card of a rank", "a {rank}", rank=RANK_NAMES[rank])


def rank_by_itself(rank: str) -> Message:
    """The same outside a sentence, where some languages give it another form."""
    match rank:
        case "A":
            # Translators: These stand in no sentence: in a menu, or on a player's seat.
            return Message.in_context("a card by itself", "an ace")
        case "K":
            return Message.in_context("a card by itself", "a king")
        case "Q":
            return Message.in_context("a card by itself", "a queen")
        case "J":
            return Message.in_context("a card by itself", "a jack")
        case "X":
            return Message.in_context("a card by itself", "a joker")
        case "8":
            return Message.in_context("a card by itself", "an 8")
    return Message.in_context("a card by itself", "a {rank}", rank=RANK_NAMES[rank])


@cache
def set_called(rank: str, count: int) -> Message:
    if count == 1:
        # A language with one plural form would count it: 1枚のK.
        return rank_in_words(rank)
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
        case "X":
            return Message.plural("a joker", "{number} jokers", count, number=number)
        case "8":
            return Message.plural("an 8", "{number} 8s", count, number=number)
    return Message.plural(
        "a {rank}", "{number} {rank}s", count, number=number, rank=RANK_NAMES[rank]
    )
