"""Shuffling the pack, and telling whether a deal could have come from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from random import Random

from games.rules.cards import JOKER
from games.rules.errors import IllegalMove
from games.rules.events import Deal
from games.rules.president.options import Options


def shuffle(options: Options, chairs: Sequence[int], seats: int, chance: Random) -> Deal:
    pack = iter(chance.sample(options.pack, len(options.pack)))
    hands = {seat: tuple(islice(pack, size)) for seat, size in _due(options, chairs).items()}
    return Deal(chairs[-1], tuple(hands.get(seat, ()) for seat in range(seats)))


def check_deal(deal: Deal, options: Options, chairs: Sequence[int], seats: int) -> None:
    due = _due(options, chairs)
    sizes = [due.get(seat, 0) for seat in range(seats)]
    if [len(hand) for hand in deal.hands] != sizes:
        raise IllegalMove("The seats must be dealt {sizes} cards.", sizes=tuple(sizes))
    for card, times in Counter(chain(*deal.hands)).items():
        if card.rank == JOKER and not options.jokers:
            raise IllegalMove("This game has no jokers.")
        if times > options.decks:
            if options.decks == 1:
                raise IllegalMove("A card was dealt twice.")
            raise IllegalMove("A card was dealt more than twice.")


def _due(options: Options, chairs: Sequence[int]) -> dict[int, int]:
    return dict(zip(chairs, options.hand_sizes(len(chairs)), strict=True))
