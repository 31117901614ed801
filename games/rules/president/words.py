"""President's events, told in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.cards import COUNT_NAMES, JOKER, Cards, cards_in_words, rank_in_words, set_in_words
from games.rules.events import (
    Deal,
    Decree,
    Drink,
    Event,
    Give,
    Join,
    Leave,
    Pass,
    Play,
    Refill,
    Repeal,
    Sweep,
    Toast,
)
from games.rules.game import Move
from games.rules.messages import Message, and_list, sentences
from games.rules.president.house_rules.tricks import FOUR
from games.rules.president.state import State
from games.rules.president.view import Phase, first_out


def tell(after: State, event: Event, names: Sequence[str]) -> Message:
    if event.seat is None:
        return Message("The session is ended.")
    name = names[event.seat]
    match event:
        case Deal():
            return Message("{name} deals round {round}.", name=name, round=after.rounds + 1)
        case Play():
            return _played(after, event, names)
        case Pass():
            return Message("{name} passes.", name=name)
        case Sweep():
            return Message("{name} sweeps the trick.", name=name)
        case Give(seat, cards):
            lower = next(swap.lower for swap in after.swaps if swap.upper == seat)
            values = {"name": name, "cards": cards_in_words(len(cards)), "other": names[lower]}
            return Message("{name} gives {cards} back to {other}.", **values)
        case Drink() | Refill() | Toast():
            return _drinks(event, name, names)
    return _beside_the_cards(event, name, names)


def tell_gently(after: State, event: Event, names: Sequence[str]) -> Message:
    match event:
        case Drink(seat, target) if seat == target:
            return Message("{name} takes a forfeit.", name=names[seat])
        case Drink(seat, target):
            name, other = names[seat], names[target]
            return Message("{name} orders a forfeit for {other}.", name=name, other=other)
        case Toast(rule="social"):
            return Message("The table is asked for a forfeit.")
        case Toast(targets=targets):
            return Message("{name} is asked for a forfeit.", name=names[targets[0]])
    return tell(after, event, names)


def _played(after: State, play: Play, names: Sequence[str]) -> Message:
    values = {"name": names[play.seat], "cards": play_in_words(play.cards)}
    if after.hands[play.seat]:
        played = Message("{name} plays {cards}.", **values)
    else:
        played = Message("{name} plays {cards} and is out.", **values)
    return sentences(played, *(twist.sentence for twist in twists(after, names)))


def _drinks(event: Drink | Refill | Toast, name: str, names: Sequence[str]) -> Message:
    match event:
        case Drink(seat, target) if seat == target:
            return Message("{name} takes a drink.", name=name)
        case Drink(_, target):
            return Message("{name} orders a drink for {other}.", name=name, other=names[target])
        case Refill(_, target):
            return Message("{name} sends {other} for a refill.", name=name, other=names[target])
        case Toast(rule="social"):
            return Message("The table is asked to drink.")
    return Message("{name} is asked to drink.", name=names[event.targets[0]])


def _beside_the_cards(event: Event, name: str, names: Sequence[str]) -> Message:
    match event:
        case Decree():
            return Message("{name} adds a rule.", name=name)
        case Repeal():
            return Message("A rule that {name} added is struck out.", name=name)
        case Join(_, int(replaced)):
            return Message("{name} joins in place of {other}.", name=name, other=names[replaced])
        case Join():
            return Message("{name} joins.", name=name)
        case Leave():
            return Message("{name} leaves.", name=name)
    return Message("{name} ends the session.", name=name)


class Twist(NamedTuple):
    cry: Message
    sentence: Message


def twists(after: State, names: Sequence[str] = ()) -> Iterator[Twist]:
    """What the house rules made of the last play. Without names, each is its seat in braces."""

    def name(seat: int) -> str:
        return names[seat] if names else f"{{{seat}}}"

    trick, seat = after.trick, after.trick.plays[-1].seat
    # The play that ends a round changes nothing but its own player's place.
    if after.phase.in_play:
        if after.options.revolution and len(trick.top) >= FOUR:
            low = Message("Revolution! Low cards win now.")
            high = Message("Revolution! High cards win now.")
            yield Twist(Message("Revolution!"), low if trick.reversed else high)
        if trick.cleared_by == "four_clears":
            yield Twist(Message("Cleared!"), Message("Four of a kind clears the trick!"))
        if trick.cleared_by == "eight_clears":
            yield Twist(Message("8 clears!"), Message("An 8 clears the trick!"))
        if trick.skipped is not None:
            yield Twist(Message("Skip!"), Message("{name} is skipped!", name=name(trick.skipped)))
    if seat in after.dropped:
        values = {"name": name(seat), "cards": set_in_words(trick.top)}
        dropped = Message("{name} drops to the bottom for finishing on {cards}.", **values)
        yield Twist(Message("Dropped!"), dropped)
    if after.fallen is not None and seat == first_out(after.out, after.dropped):
        fell = Message("{name} falls from President to the bottom.", name=name(after.fallen))
        yield Twist(Message("Downfall!"), fell)
    if trick.rank == after.options.social and after.phase is not Phase.OVER:
        yield Twist(Message("Social!"), Message("Social!"))


def play_in_words(cards: Cards) -> Message:
    """A set, with its jokers owned up to: ``three 9s (one wild)``."""
    wild = sum(card.rank == JOKER for card in cards)
    if wild in (0, len(cards)):
        return set_in_words(cards)
    values = {"cards": set_in_words(cards), "number": COUNT_NAMES[wild]}
    return Message.plural("{cards} ({number} wild)", "{cards} ({number} wild)", wild, **values)


def hint(move: Move) -> Message:
    match move.type:
        case "give":
            return Message("Hint: give back {cards}.", cards=each_by_name(move.cards))
        case "play":
            return Message("Hint: play {cards}.", cards=play_in_words(move.cards))
        case "sweep":
            return Message("Hint: sweep.")
        case "deal":
            return Message("Hint: deal.")
    return Message("Hint: pass.")


def each_by_name(cards: Cards) -> str:
    names = (
        rank_in_words(JOKER) if card.rank == JOKER else Message("the {card}", card=card.label)
        for card in cards
    )
    return and_list(*names)


def advice(move: Move) -> str:
    """A ``hint`` as a bare English phrase, for programs written against release 0.1.0."""
    match move.type:
        case "give":
            return f"give back {each_by_name(move.cards)}"
        case "play":
            return f"play {set_in_words(move.cards)}"
    return move.type
