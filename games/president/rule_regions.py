"""What President's house rules add to its table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.rules.cards import Cards, rank_in_words
from games.rules.messages import Message
from games.rules.president.options import Options
from games.rules.president.presets import GO_WITH_ANY, PRESETS, preset_of
from games.rules.president.view import Phase, View, first_out

LEAD = Message("Your lead: any cards of one rank.")


class InForce(NamedTuple):
    names: tuple[str, ...]
    preset: str
    """Its name, if the rules amount to one and no more."""
    plain_twos: bool
    revolution: bool


class Swapped(NamedTuple):
    """A seat's own exchange. The tribute goes up, and the returned cards come down."""

    partner: str
    upper: bool
    tribute: Cards
    returned: Cards


def in_force(view: View) -> InForce | None:
    if not (view.options.house_rules or view.options.own_rules):
        return None
    return _in_force(view.options, view.trick.reversed and view.phase.in_play)


@lru_cache(maxsize=1024)
def _in_force(options: Options, revolution: bool) -> InForce:
    names = [rule.name for rule in options.house_rules if rule.key != "social"]
    if options.social:
        names.append(Message("A social on {card}", card=rank_in_words(options.social)))
    if options.own_rules:
        names.append(Message("Rules of our own"))
    has_extras = options.own_rules or any(rule.key in GO_WITH_ANY for rule in options.house_rules)
    preset = None if has_extras else PRESETS.get(preset_of(vars(options)) or "")
    return InForce(tuple(names), preset.name if preset else "", options.plain_twos, revolution)


def who_leads(view: View, name: str) -> Message:
    """With the reason, when a house rule has chosen the round's first leader."""
    match None if view.turns else view.options.first_lead:
        case "last_chair":
            return Message("{name} leads from the last chair", name=name)
        case "lowest_card":
            return Message("{name} leads, holding the lowest card", name=name)
    return Message("{name} leads", name=name)


def your_lead(view: View) -> Message:
    match None if view.turns else view.options.first_lead:
        case "last_chair":
            return Message("You dealt, so lead any cards of one rank.")
        case "lowest_card":
            return Message("You hold the lowest card, so lead any rank.")
    return LEAD


def downfall(view: View, names: Sequence[str]) -> Message:
    """For the President who fell."""
    name = names[_toppler(view)]
    return Message("{name} went out before you, so you fall. Your cards are thrown in.", name=name)


def fell_at_the_end(view: View) -> bool:
    """Whether this seat fell by the play that ended the round, and so has yet to be told."""
    if view.fallen is None or view.fallen != view.seat:
        return False
    return view.trick.plays[-1].seat == _toppler(view)


def _toppler(view: View) -> int:
    seat = first_out(view.out, view.dropped)
    assert seat is not None
    return seat


def lowest_go_back(count: int) -> Message:
    return Message.plural(
        "House rule: the lowest goes back.", "House rule: the lowest go back.", count
    )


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
