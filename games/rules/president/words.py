"""President's events, told in words."""

from collections.abc import Sequence

from games.rules.cards import set_in_words
from games.rules.events import Deal, Drink, Event, Join, Leave, Pass, Play, Refill, Sweep
from games.rules.president.state import State


def tell(after: State, event: Event, names: Sequence[str]) -> str:
    if event.seat is None:
        return "The table was abandoned."
    return f"{names[event.seat]} {_deed(after, event, names)}."


def _deed(after: State, event: Event, names: Sequence[str]) -> str:
    match event:
        case Deal():
            return f"deals round {after.rounds + 1}"
        case Play(seat, cards):
            return f"plays {set_in_words(cards)}" + ("" if after.hands[seat] else " and is out")
        case Drink(seat, target):
            return "takes a drink" if seat == target else f"orders a drink for {names[target]}"
        case Refill(_, target):
            return f"sends {names[target]} for a refill"
    plain = {Pass: "passes", Sweep: "sweeps the trick", Join: "joins", Leave: "leaves"}
    return plain.get(type(event), "ends the session")
