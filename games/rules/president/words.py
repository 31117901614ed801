"""President's events, told in words."""

from collections.abc import Iterator, Sequence

from games.rules.cards import SUITS, set_in_words
from games.rules.events import Deal, Drink, Event, Give, Join, Leave, Pass, Play, Refill, Sweep
from games.rules.president.exchange import cards_in_words
from games.rules.president.state import State
from games.rules.president.view import View


def tell(after: State, event: Event, names: Sequence[str]) -> str:
    if event.seat is None:
        return "The table was abandoned."
    told = f"{names[event.seat]} {_deed(after, event, names)}."
    return " ".join([told, *twists(after, names)]) if isinstance(event, Play) else told


def twists(after: State | View, names: Sequence[str]) -> Iterator[str]:
    """What the house rules made of the last play."""
    trick = after.trick
    if after.options.revolution and len(trick.top) == len(SUITS):
        yield f"Revolution! {'Low' if trick.reversed else 'High'} cards win now."
    if trick.cleared:
        yield "Four of a kind clears the trick!"
    if trick.skipped is not None:
        yield f"{names[trick.skipped]} is skipped!"
    if trick.plays and (seat := trick.plays[-1].seat) in after.dropped:
        yield f"{names[seat]} drops to the bottom for finishing on {set_in_words(trick.top)}."


def _deed(after: State, event: Event, names: Sequence[str]) -> str:
    match event:
        case Deal():
            return f"deals round {after.rounds + 1}"
        case Play(seat, cards):
            return f"plays {set_in_words(cards)}" + ("" if after.hands[seat] else " and is out")
        case Give(seat, cards):
            lower = next(swap.lower for swap in after.swaps if swap.upper == seat)
            return f"gives {cards_in_words(len(cards))} back to {names[lower]}"
        case Drink(seat, target):
            return "takes a drink" if seat == target else f"orders a drink for {names[target]}"
        case Refill(_, target):
            return f"sends {names[target]} for a refill"
    plain = {Pass: "passes", Sweep: "sweeps the trick", Join: "joins", Leave: "leaves"}
    return plain.get(type(event), "ends the session")
