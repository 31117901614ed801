"""Bots for President."""

from random import Random

from games.bots.plan import SECONDS_TO_READ_RESULT, Bot, Plan
from games.rules.game import Move
from games.rules.president.tricks import TWO
from games.rules.president.view import Phase, View


def casual(view: View, chance: Random) -> Plan | None:
    """Plays its lowest cards first. Other levels are measured against it, so it never changes."""
    if not view.my_turn:
        return None
    if view.phase is Phase.DEAL:
        return Plan(Move("deal"), SECONDS_TO_READ_RESULT)
    if view.phase is Phase.SWEEP:
        return Plan(Move("sweep"), chance.uniform(1.1, 1.5))
    if not (plays := view.plays):
        return Plan(Move("pass"), chance.uniform(0.6, 1.2))
    cards = plays[0]
    if not view.trick.plays and cards[0].rank != TWO:
        cards = tuple(card for card in view.hand if card.rank == cards[0].rank)
    return Plan(Move("play", cards), chance.uniform(0.8, 1.7))


LEVELS: dict[str, Bot] = {"casual": casual}
