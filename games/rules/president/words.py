"""President's events, told in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.cards import SUITS, set_in_words
from games.rules.events import Deal, Drink, Event, Give, Join, Leave, Pass, Play, Refill, Sweep
from games.rules.game import Move
from games.rules.president.exchange import cards_in_words
from games.rules.president.state import State


def tell(after: State, event: Event, names: Sequence[str]) -> str:
    if event.seat is None:
        return "The session is ended."
    told = f"{names[event.seat]} {_deed(after, event, names)}."
    if isinstance(event, Play):
        told += "".join(f" {twist.sentence.format(*names)}" for twist in twists(after))
    return told


class Twist(NamedTuple):
    cry: str
    sentence: str
    """With seat numbers in braces, where the names go."""


def twists(after: State) -> Iterator[Twist]:
    """What the house rules made of the last play."""
    trick, seat = after.trick, after.trick.plays[-1].seat
    # The play that ends a round changes nothing but its own player's place.
    if after.phase.in_play:
        if after.options.revolution and len(trick.top) == len(SUITS):
            winning = "Low" if trick.reversed else "High"
            yield Twist("Revolution!", f"Revolution! {winning} cards win now.")
        if trick.cleared:
            yield Twist("Cleared!", "Four of a kind clears the trick!")
        if trick.skipped is not None:
            yield Twist("Skip!", f"{{{trick.skipped}}} is skipped!")
    if seat in after.dropped:
        last = set_in_words(trick.top)
        yield Twist("Dropped!", f"{{{seat}}} drops to the bottom for finishing on {last}.")


def advice(move: Move) -> str:
    """What to do, as it would end the sentence "You should…"."""
    if move.type == "give":
        return f"give back {' and '.join(f'the {card.sign}' for card in move.cards)}"
    return f"play {set_in_words(move.cards)}" if move.cards else move.type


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
        case Join(_, int(replaced)):
            return f"joins in place of {names[replaced]}"
    plain = {Pass: "passes", Sweep: "sweeps the trick", Join: "joins", Leave: "leaves"}
    return plain.get(type(event), "ends the session")
