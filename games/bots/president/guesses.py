"""Deals that one seat cannot tell from the real one, the likelier ones more often."""

from random import Random

from games.bots.president.packed import ONE_OF, TRUMP, pack, upside_down
from games.rules.cards import DECK, SUITS
from games.rules.events import Pass, Play
from games.rules.president.tricks import WEAKEST_FIRST
from games.rules.president.view import View

ACE = TRUMP - 1
SLIMMEST = 0.04
"""No card is ever ruled out: people do odd things, and someone must hold it."""


class Guesses:
    def __init__(self, view: View) -> None:
        played = [card for turn in view.turns if isinstance(turn, Play) for card in turn.cards]
        known = {seat: set(view.hand if seat == view.seat else ()) for seat in view.order}
        if swap := view.swap:
            partner = swap.lower if swap.upper == view.seat else swap.upper
            # An exchanged card that is neither here nor on the table is with the partner.
            known[partner] = {*swap.tribute, *swap.returned} - {*view.hand, *played}
        seen = set(played).union(*known.values())
        odds = _odds(view)
        self.reversed = view.trick.reversed
        self.unseen = [WEAKEST_FIRST.index(card.rank) for card in DECK if card not in seen]
        self.known = [pack(known[seat], WEAKEST_FIRST) for seat in view.order]
        self.gaps = [
            (chair, missing, odds[seat])
            for chair, seat in enumerate(view.order)
            if (missing := view.counts[seat] - len(known[seat]))
        ]

    def deal(self, chance: Random) -> list[int]:
        """A packed hand for each chair."""
        unseen, hands, random = self.unseen.copy(), self.known.copy(), chance.random
        # Whoever draws last of a whole deck gets what is left, so that falls to each in turn.
        self.gaps.append(self.gaps.pop(0))
        for chair, missing, odds in self.gaps:
            while missing:
                index = int(random() * len(unseen))
                if random() < odds[unseen[index]] or missing == len(unseen):
                    hands[chair] += ONE_OF[unseen.pop(index)]
                    missing -= 1
        return list(map(upside_down, hands)) if self.reversed else hands


def _odds(view: View) -> dict[int, list[float]]:
    """For each seat and rank, how readily an unseen card is believed to be there."""
    odds = {seat: [1.0] * len(ONE_OF) for seat in view.order}
    for swap in view.swaps:
        odds[swap.lower][TRUMP] *= 0.1
        odds[swap.lower][ACE] *= 0.6 / swap.size
        odds[swap.upper][TRUMP] *= 1 + swap.size
    top = None
    for turn in view.turns:
        if isinstance(turn, Play | Pass):
            for rank, factor in _doubts(turn, top).items():
                odds[turn.seat][rank] *= factor
        if not isinstance(turn, Pass):
            top = turn if isinstance(turn, Play) else None
        if top and view.options.revolution and len(top.cards) == len(SUITS):
            break
    return {
        seat: [max(SLIMMEST, odd / max(by_rank)) for odd in by_rank]
        for seat, by_rank in odds.items()
    }


def _doubts(turn: Play | Pass, top: Play | None) -> dict[int, float]:
    """The ranks that a player would probably have used instead, had they held them."""
    rank = WEAKEST_FIRST.index(turn.cards[0].rank) if isinstance(turn, Play) else TRUMP + 1
    if top is None:
        return dict.fromkeys(range(rank + 1), 0.15) if rank < ACE - 1 else {}
    passed_over = range(WEAKEST_FIRST.index(top.cards[0].rank) + 1, rank)
    if len(top.cards) > 1:
        return {other: 0.5 if other == TRUMP else 0.85 for other in passed_over}
    return {other: 0.45 if other >= ACE else 0.15 for other in passed_over}
