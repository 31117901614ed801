"""Bots for Abroasta."""

from random import Random

from games.bots.plan import SECONDS_TO_READ_RESULT, Bot, Plan
from games.rules.abroasta.view import Phase, View
from games.rules.game import Move


def casual(view: View, chance: Random) -> Plan | None:
    """Takes its time over a large hand, lays whatever it spots, and slaps a smallish pile."""
    match view.phase:
        case Phase.DEAL if view.seat == view.dealer:
            return Plan(Move("deal"), SECONDS_TO_READ_RESULT)
        case Phase.READY if view.seat == view.dealer:
            return Plan(Move("go"), chance.uniform(0.6, 1.2)) if view.all_ready else None
        case Phase.READY if view.seat not in view.ready:
            return Plan(Move("ready"), chance.uniform(0.6, 2.0))
        case Phase.RACE if playable := view.playable:
            scanning = 0.07 * len(view.hand) * chance.random()
            return Plan(Move("lay", (chance.choice(playable),)), chance.uniform(1, 2) + scanning)
        case Phase.SLAP if view.seat in view.slappers:
            piles = view.middle.piles
            pile = min(
                view.middle.free_piles,
                key=lambda number: len(piles[number].cards) * chance.uniform(0.6, 1.4),
            )
            return Plan(Move("slap", pile=pile), chance.uniform(0.9, 1.8))
    return None


LEVELS: dict[str, Bot] = {"casual": casual}
