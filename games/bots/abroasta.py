"""Bots for Abroasta. The levels differ in how fast they see, and in what they make of it."""

from dataclasses import dataclass
from random import Random

from games.bots.plan import SECONDS_TO_READ_RESULT, Bot, Plan
from games.rules.abroasta.piles import NEXT_RANK, Pile
from games.rules.abroasta.state import FOUR_OF_CLUBS, PENALTY
from games.rules.abroasta.view import Phase, View
from games.rules.cards import Card
from games.rules.game import Move

Seconds = tuple[float, float]


@dataclass(frozen=True)
class Casual:
    """Lays whatever it spots, and slaps a smallish pile."""

    reaction: Seconds
    scan: float
    """The most that each card in hand adds to the search for a play."""
    slap: Seconds
    blur: float
    """By what share it may misjudge the size of a pile."""

    def __call__(self, view: View, chance: Random) -> Plan | None:
        match view.phase:
            case Phase.DEAL if view.seat == view.dealer:
                return Plan(Move("deal"), SECONDS_TO_READ_RESULT)
            case Phase.READY if view.seat == view.dealer:
                return Plan(Move("go"), chance.uniform(0.6, 1.2)) if view.all_ready else None
            case Phase.READY if view.seat not in view.ready:
                return Plan(Move("ready"), chance.uniform(0.6, 2.0))
            case Phase.RACE if playable := view.playable:
                card = max(playable, key=lambda card: self.urgency(card, view) + chance.random())
                delay = chance.uniform(*self.reaction) + chance.uniform(
                    0, self.scan * len(view.hand)
                )
                return Plan(Move("lay", (card,), self.pile_for(card, view)), delay)
            case Phase.SLAP if view.seat in view.slappers:
                looks = {
                    number: self.cost(view.middle.piles[number], view)
                    * chance.uniform(1 - self.blur, 1 + self.blur)
                    for number in view.middle.free_piles
                }
                pile = min(looks, key=looks.__getitem__)
                return Plan(Move("slap", pile=pile), chance.uniform(*self.slap))
        return None

    def urgency(self, card: Card, view: View) -> int:
        return 0

    def pile_for(self, card: Card, view: View) -> int | None:
        """Without one, the card goes where a tap would put it."""
        return None

    def cost(self, pile: Pile, view: View) -> int:
        return len(pile.cards)


class Steady(Casual):
    """Also sheds the 4♣ at the first chance, and shuns a pile where it would cost."""

    def urgency(self, card: Card, view: View) -> int:
        return 10 * (card == FOUR_OF_CLUBS)

    def cost(self, pile: Pile, view: View) -> int:
        counts = view.options.four_of_clubs == "hand_or_pile"
        return len(pile.cards) + PENALTY * counts * pile.cards.count(FOUR_OF_CLUBS)


class Expert(Steady):
    """Also lays the cards that open the way for its own, and shapes the piles for the slap."""

    def urgency(self, card: Card, view: View) -> int:
        followers = [other for other in view.hand if other.rank == NEXT_RANK[card.rank]]
        twins = sum(other.rank == card.rank for other in view.hand)
        opening = bool(followers) + 4 * (FOUR_OF_CLUBS in followers)
        return super().urgency(card, view) + min(twins, 3) + opening

    def pile_for(self, card: Card, view: View) -> int | None:
        """Ahead, it keeps a thin pile to slap. Behind, it evens them out."""
        targets = [number for number in view.middle.targets(card) if number is not None]
        if len(targets) < 2:
            return None
        ahead = len(view.hand) <= min(view.counts) + 1
        return (max if ahead else min)(targets, key=lambda n: len(view.middle.piles[n].cards))


LEVELS: dict[str, Bot] = {
    "casual": Casual(reaction=(2.0, 3.4), scan=0.09, slap=(1.4, 2.6), blur=0.5),
    "steady": Steady(reaction=(1.2, 2.2), scan=0.06, slap=(0.9, 1.7), blur=0.25),
    "expert": Expert(reaction=(0.7, 1.3), scan=0.035, slap=(0.55, 1.1), blur=0.08),
}
