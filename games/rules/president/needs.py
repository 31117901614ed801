"""What it takes to beat a play, in words."""

from functools import cache

from games.rules.cards import RANK_NAMES, cards_in_words, rank_in_words, set_called
from games.rules.messages import Message

NOTHING = Message("Nothing beats that")
_THAN = RANK_NAMES | {
    # Translators: This and the next three follow “higher than”. Drop the article if that suits.
    "A": Message.in_context("higher or lower than", "an ace"),
    "J": Message.in_context("higher or lower than", "a jack"),
    "Q": Message.in_context("higher or lower than", "a queen"),
    "K": Message.in_context("higher or lower than", "a king"),
}


@cache
def needs(rank: str, count: int, ranks: str, takes_equal: bool, unbeatable: str) -> Message:
    """Of the unbeatable ranks, one card would do."""
    others = [
        each for each in ranks[ranks.index(rank) + (not takes_equal) :] if each not in unbeatable
    ]
    singles = [rank_in_words(each) for each in unbeatable]
    if len(others) > 1 or (others and ranks[-1] in unbeatable):
        upside_down, name = ranks[0] == "2", (RANK_NAMES if takes_equal else _THAN)[rank]
        if count == 1:
            return _one(name, upside_down, takes_equal)
        if singles:
            return _several_or(name, count, upside_down, takes_equal, _either(singles))
        return _several(name, count, upside_down, takes_equal)
    ways = [set_called(each, count) for each in others] + singles
    return Message("Needs {cards}", cards=_either(ways)) if ways else NOTHING


def _either(ways: list[Message]) -> Message:
    return ways[0] if len(ways) == 1 else Message("{one} or {other}", one=ways[0], other=ways[1])


def _one(rank: str, upside_down: bool, takes_equal: bool) -> Message:
    match upside_down, takes_equal:
        case False, False:
            return Message("Needs one card higher than {rank}", rank=rank)
        case False, True:
            return Message("Needs one card of {rank} or higher", rank=rank)
        case True, False:
            return Message("Needs one card lower than {rank}", rank=rank)
    return Message("Needs one card of {rank} or lower", rank=rank)


def _several(rank: str, count: int, upside_down: bool, takes_equal: bool) -> Message:
    values = {"cards": cards_in_words(count), "rank": rank}
    match upside_down, takes_equal:
        case False, False:
            return Message("Needs {cards} higher than {rank}", **values)
        case False, True:
            return Message("Needs {cards} of {rank} or higher", **values)
        case True, False:
            return Message("Needs {cards} lower than {rank}", **values)
    return Message("Needs {cards} of {rank} or lower", **values)


def _several_or(rank: str, count: int, upside_down: bool, takes_equal: bool, one: str) -> Message:
    values = {"cards": cards_in_words(count), "rank": rank, "one": one}
    match upside_down, takes_equal:
        case False, False:
            return Message("Needs {cards} higher than {rank}, or {one}", **values)
        case False, True:
            return Message("Needs {cards} of {rank} or higher, or {one}", **values)
        case True, False:
            return Message("Needs {cards} lower than {rank}, or {one}", **values)
    return Message("Needs {cards} of {rank} or lower, or {one}", **values)
