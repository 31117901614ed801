"""What President's house rules add to its table."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.cards import Cards
from games.rules.president.view import Phase, View


class InForce(NamedTuple):
    names: tuple[str, ...]
    revolution: bool


class Swapped(NamedTuple):
    """A seat's own exchange. The tribute goes up, and the returned cards come down."""

    partner: str
    upper: bool
    tribute: Cards
    returned: Cards


def in_force(view: View) -> InForce | None:
    names = tuple(rule.name for rule in view.options.house_rules)
    return InForce(names, view.trick.reversed and view.phase.in_play) if names else None


def swapped(view: View, names: Sequence[str]) -> Swapped | None:
    """It stays up for the first trick, so that nobody misses what they were given."""
    if view.swept or not view.phase.in_play or not (swap := view.swap):
        return None
    upper = view.seat == swap.upper
    return Swapped(names[swap.lower if upper else swap.upper], upper, swap.tribute, swap.returned)


def givers(view: View) -> list[int]:
    """The seats that the exchange is waiting for."""
    if view.phase is not Phase.EXCHANGE:
        return []
    return [swap.upper for swap in view.swaps if not swap.settled]
