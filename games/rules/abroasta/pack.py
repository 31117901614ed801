"""The cards that a table of a given size plays with."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random

from games.rules.cards import DECK, SUITS, Card, Cards
from games.rules.errors import IllegalMove
from games.rules.messages import Message

KING = "K"


def decks_for(players: int) -> int:
    return -(-players // 4)


def cards_each(players: int) -> int:
    return len(DECK) * decks_for(players) // players


def kings_out(players: int) -> int:
    """Kings even out the hands, because a pile can always do without one."""
    return len(DECK) * decks_for(players) % players


def starting_aces(players: int) -> Cards:
    return tuple(Card("A" + SUITS[place % len(SUITS)]) for place in range(players))


def shuffled_hands(players: int, chance: Random) -> tuple[Cards, ...]:
    pack = list(DECK * decks_for(players))
    for king in chance.sample([card for card in pack if card.rank == KING], kings_out(players)):
        pack.remove(king)
    chance.shuffle(pack)
    return tuple(tuple(pack[seat::players]) for seat in range(players))


def check_hands(hands: Sequence[Cards], players: int) -> None:
    each = cards_each(players)
    if len(hands) != players or any(len(hand) != each for hand in hands):
        raise IllegalMove(
            Message.plural(
                "Each of the {players} players must be dealt {count} card.",
                "Each of the {players} players must be dealt {count} cards.",
                each,
                players=players,
            )
        )
    pack, dealt = Counter(DECK * decks_for(players)), Counter(chain(*hands))
    if dealt - pack:
        raise IllegalMove("A card was dealt more often than the pack holds it.")
    if any(card.rank != KING for card in pack - dealt):
        raise IllegalMove("Only kings may be left out of the deal.")
