"""Whether piles of these sizes can be the end of a round.

``scorekeeper/abroasta.js`` makes the same checks on a phone that has no connection.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.rules.abroasta.options import Options
from games.rules.abroasta.pack import KING, cards_each, decks_for, kings_out
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY
from games.rules.cards import DECK, RANK_NAMES, RANKS, SUITS
from games.rules.errors import IllegalMove
from games.rules.messages import Message


def check_round(piles: Sequence[int], fours: Sequence[int], options: Options) -> None:
    """Every pile runs up from an ace, so its size alone says which ranks are in it."""
    players, decks = len(piles), decks_for(len(piles))
    _check_total(sum(piles), players)
    used = Counter(RANKS[height % len(RANKS)] for pile in piles for height in range(pile))
    for rank in RANKS:
        if used[rank] > (stock := _stock(rank, players)):
            raise IllegalMove(
                "Piles of those sizes need {cards}, but the pack has {stock}. "
                "Count the biggest again.",
                cards=_so_many(rank, used[rank]),
                stock=stock,
            )
    if sum(fours) > decks:
        raise IllegalMove(
            Message.plural(
                "The 4♣ is counted {count} time, but the pack has only {copies}.",
                "The 4♣ is counted {count} times, but the pack has only {copies}.",
                sum(fours),
                copies=decks,
            )
        )
    if options.four_of_clubs == "hand":
        _check_fours_in_hand(fours, used[FOUR_OF_CLUBS.rank], decks)
    elif sum(fours) < decks:
        raise IllegalMove("Every 4♣ ends in somebody’s hand or pile. Who has it?")


def pack_limits(players: int, options: Options) -> dict[str, Any]:
    return {
        "hand": cards_each(players),
        "ranks": [{"name": RANK_NAMES[rank], "stock": _stock(rank, players)} for rank in RANKS],
        "fours": {
            "height": RANKS.index(FOUR_OF_CLUBS.rank),
            "copies": decks_for(players),
            "onlyInHand": options.four_of_clubs == "hand",
            "penalty": PENALTY,
        },
    }


def _check_total(laid: int, players: int) -> None:
    if laid > (dealt := len(DECK) * decks_for(players) - kings_out(players)):
        raise IllegalMove(
            Message.plural(
                "The piles add up to {count} card, but only {dealt} were dealt.",
                "The piles add up to {count} cards, but only {dealt} were dealt.",
                laid,
                dealt=dealt,
            )
        )
    if laid < (hand := cards_each(players)):
        raise IllegalMove(
            Message.plural(
                "The piles add up to {count} card, but whoever went out laid {hand}.",
                "The piles add up to {count} cards, but whoever went out laid {hand}.",
                laid,
                hand=hand,
            )
        )


def _check_fours_in_hand(fours: Sequence[int], fours_laid: int, decks: int) -> None:
    if all(fours):
        raise IllegalMove("Whoever went out holds no cards, so not everyone can hold a 4♣.")
    if fours_laid + sum(fours) > len(SUITS) * decks:
        raise IllegalMove("Piles of those sizes leave too few 4s for that 4♣ to be in a hand.")
    if fours_laid + sum(fours) < decks:
        raise IllegalMove("The piles are too small to hold every 4♣. Who still has one?")


def _stock(rank: str, players: int) -> int:
    return len(SUITS) * decks_for(players) - (kings_out(players) if rank == KING else 0)


def _so_many(rank: str, count: int) -> Message:
    match rank:
        case "A":
            return Message.plural("{count} ace", "{count} aces", count)
        case "J":
            return Message.plural("{count} jack", "{count} jacks", count)
        case "Q":
            return Message.plural("{count} queen", "{count} queens", count)
        case "K":
            return Message.plural("{count} king", "{count} kings", count)
    return Message.plural("{count} {rank}", "{count} {rank}s", count, rank=RANK_NAMES[rank])
