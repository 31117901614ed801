"""Deals that one seat cannot tell from the real one, the likelier ones more often."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from games.bots.president.packed import ACE, ONE_OF, TWO, WILD, pack, upside_down
from games.bots.president.terms import terms_of
from games.rules.cards import JOKER, Card, Cards, rank_of, without
from games.rules.events import Pass, Play
from games.rules.president.house_rules.tricks import FOUR
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import View

RANKS = WEAKEST_FIRST + JOKER
SLIMMEST = 0.04
"""No card is ever ruled out: people do odd things, and someone must hold it."""


class Guesses:
    def __init__(self, view: View) -> None:
        known, unseen, odds = known_cards(view), unseen_cards(view), _odds(view)
        # What a fallen President was known to hold is now in nobody's hand.
        held = [known.get(seat, ()) if view.counts[seat] else () for seat in view.order]
        self.reversed = view.trick.reversed
        self.unseen = [RANKS.index(card.rank) for card in unseen]
        self.known = [pack(cards, WEAKEST_FIRST) for cards in held]
        self.gaps = [
            (chair, missing, odds[seat])
            for chair, seat in enumerate(view.order)
            if (missing := view.counts[seat] - len(held[chair]))
        ]

    def deal(self, chance: Random) -> list[int]:
        """A packed hand for each chair."""
        unseen, hands, random = self.unseen.copy(), self.known.copy(), chance.random
        # Whoever draws last of a whole deck gets what is left, so that falls to each in turn.
        self.gaps = self.gaps[1:] + self.gaps[:1]
        left = len(unseen)
        for chair, missing, odds in self.gaps:
            while missing:
                index = int(random() * left)
                if random() < odds[unseen[index]] or missing == left:
                    hands[chair] += ONE_OF[unseen.pop(index)]
                    missing, left = missing - 1, left - 1
        return list(map(upside_down, hands)) if self.reversed else hands


def has_large_hands(view: View) -> bool:
    """Larger than one deck can deal."""
    return view.options.cards_each(len(view.order)) > len(WEAKEST_FIRST)


def _played(view: View, *seats: int) -> Iterator[Card]:
    for turn in view.turns:
        if isinstance(turn, Play) and turn.seat in seats:
            yield from turn.cards


def known_cards(view: View) -> dict[int | None, Cards]:
    """This seat's hand, and what is left of the cards that it handed over."""
    if not (swap := view.swap):
        return {view.seat: view.hand}
    if swap.upper == view.seat:
        partner, handed = swap.lower, swap.returned
    else:
        partner, handed = swap.upper, without(swap.tribute, swap.returned)
    return {view.seat: view.hand, partner: without(handed, _played(view, partner))}


def unseen_cards(view: View) -> Cards:
    """Those that could be in any other hand, or in none."""
    known = known_cards(view).values()
    return without(view.options.pack, chain(_played(view, *view.order), *known))


def _odds(view: View) -> dict[int, list[float]]:
    """For each seat and rank, how readily an unseen card is believed to be there."""
    odds = {seat: [1.0] * len(RANKS) for seat in view.order}
    for swap in view.swaps:
        for best in (TWO, WILD):
            odds[swap.lower][best] *= 0.1
            odds[swap.upper][best] *= 1 + swap.size
        odds[swap.lower][ACE] *= 0.6 / swap.size
    top, trump = None, terms_of(view.options, len(view.order)).trump
    # A large hand is mostly sets that are being kept whole, so what it passes over says less.
    trust = 0.5 if has_large_hands(view) else 1
    for turn in view.turns:
        if isinstance(turn, Play | Pass):
            for rank, factor in _doubts(turn, top, trump).items():
                odds[turn.seat][rank] *= factor**trust
        if not isinstance(turn, Pass):
            top = turn if isinstance(turn, Play) else None
        if top and view.options.revolution and len(top.cards) >= FOUR:
            break
    in_pack = WILD + view.options.jokers
    return {seat: _scaled(by_rank[:in_pack]) for seat, by_rank in odds.items()}


def _scaled(odds: list[float]) -> list[float]:
    likeliest = max(odds)
    return [max(SLIMMEST, odd / likeliest) for odd in odds]


def _doubts(turn: Play | Pass, top: Play | None, trump: int) -> dict[int, float]:
    """The ranks that a player would probably have used instead, had they held them."""
    rank = RANKS.index(rank_of(turn.cards)) if isinstance(turn, Play) else len(RANKS)
    if top is None:
        return dict.fromkeys(range(rank + 1), 0.15) if rank < ACE - 1 else {}
    passed_over = range(RANKS.index(rank_of(top.cards)) + 1, rank)
    if len(top.cards) > 1:
        return {other: 0.5 if other >= trump else 0.85 for other in passed_over}
    return {other: 0.45 if other >= ACE else 0.15 for other in passed_over}
