"""Abroasta's events, told in words."""

from collections.abc import Sequence

from games.rules.abroasta.state import State
from games.rules.events import Deal, Event, Go, Lay, Ready, Slap


def tell(after: State, event: Event, names: Sequence[str]) -> str:
    if event.seat is None:
        return "The session is ended."
    return f"{names[event.seat]} {_deed(after, event)}."


def _deed(after: State, event: Event) -> str:
    match event:
        case Deal():
            return f"deals round {after.rounds + 1}"
        case Ready():
            return "is ready"
        case Go():
            return "calls go"
        case Lay(seat, card, pile):
            deed = f"opens a pile with the {card.sign}" if pile is None else f"lays the {card.sign}"
            return deed + (" and is out" if seat == after.finisher else "")
        case Slap(_, pile):
            return f"slaps the pile under the {after.middle.piles[pile].cards[-1].sign}"
    return "ends the session"
