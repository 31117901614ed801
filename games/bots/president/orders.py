"""What a bot does with its rank, beside playing cards."""

from random import Random

from games.bots.plan import Plan
from games.rules.game import Move
from games.rules.president.view import View

ODDS_OF_AN_ORDER = 0.5


def order_drink(view: View, chance: Random) -> Plan | None:
    if not view.outranked or chance.random() >= ODDS_OF_AN_ORDER:
        return None
    return Plan(Move("drink", target=chance.choice(view.outranked)), chance.uniform(3, 12))
