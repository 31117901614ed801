"""Abroasta's events, told in words."""

from collections.abc import Sequence

from games.rules.abroasta.state import State
from games.rules.events import Deal, Event, Go, Lay, Ready, Slap
from games.rules.messages import Message


def tell(after: State, event: Event, names: Sequence[str]) -> Message:
    if event.seat is None:
        return Message("The session is ended.")
    name = names[event.seat]
    match event:
        case Deal():
            return Message("{name} deals round {round}.", name=name, round=after.rounds + 1)
        case Ready():
            return Message("{name} is ready.", name=name)
        case Go():
            return Message("{name} calls go.", name=name)
        case Lay(seat):
            return _laid(event, name, is_out=seat == after.finisher)
        case Slap(_, pile):
            top = after.middle.piles[pile].cards[-1]
            return Message("{name} slaps the pile under the {card}.", name=name, card=top.label)
    return Message("{name} ends the session.", name=name)


def _laid(lay: Lay, name: str, *, is_out: bool) -> Message:
    values = {"name": name, "card": lay.card.label}
    if lay.pile is None:
        if is_out:
            return Message("{name} opens a pile with the {card} and is out.", **values)
        return Message("{name} opens a pile with the {card}.", **values)
    if is_out:
        return Message("{name} lays the {card} and is out.", **values)
    return Message("{name} lays the {card}.", **values)
