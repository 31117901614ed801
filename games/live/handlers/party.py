"""What goes on beside the cards: orders, toasts, chat, reactions and the shout."""

from dataclasses import replace

from accounts.names import tidy
from games.access.people import Person
from games.access.tables import why_not_talk
from games.live import commands
from games.live.state.feed import LONGEST_CHAT, REACTIONS, FeedItem, Signal
from games.live.state.memory import Order
from games.live.state.room import Room
from games.refusals import Forbidden
from games.rules.errors import Refused
from games.rules.game import Move
from games.rules.messages import Message


def give_order(room: Room, seat: int, move: Move, by: str | None = None) -> None:
    event = room.game.event_for(seat, move, room.chance)
    room.game.apply(event)
    assert move.target is not None
    order = Order(move.type, seat, move.target)
    _check_welcome(room, order)
    if not room.party.ordering[seat].allows(room.now):
        raise Refused("Easy! Give it a moment before the next one.")
    room.record(event, by)
    emoji = "🫗" if move.type == "refill" else _drink_sign(room)
    room.signals.append((None, Signal("bubble", emoji, {"seat": order.target})))
    if order.target != seat and not room.bot_moves_for(order.target):
        room.party.orders = (*room.party.orders, order)


def _check_welcome(room: Room, order: Order) -> None:
    name = room.table.names[order.target]
    if order in room.party.orders:
        raise Refused("{name} has not answered your last order yet.", name=name)
    is_for_another = order.type == "drink" and order.target != order.giver
    if is_for_another and _has_had_enough(room, order.target):
        if room.table.setup.family_friendly:
            raise Refused("{name} is sitting out the forfeits.", name=name)
        raise Refused("{name} is sitting out the drinks.", name=name)


def _has_had_enough(room: Room, seat: int) -> bool:
    assert room.progress is not None
    person = room.table.seats[seat].person
    limit = person.drink_limit if person else None
    return limit is not None and room.progress.drinks.get(seat, 0) >= limit


def _drink_sign(room: Room) -> str:
    return "🎭" if room.table.setup.family_friendly else "🥤"


def call_toasts(room: Room) -> None:
    """Asks for the drinks that house rules call for. These come too often to need an answer."""
    for toast in room.game.toasts():
        if targets := tuple(seat for seat in toast.targets if _joins_in(room, seat)):
            room.record(replace(toast, targets=targets))
            for seat in targets:
                _ask_to_drink(room, seat)


def _joins_in(room: Room, seat: int) -> bool:
    is_away = room.table.seats[seat].person is not None and room.bot_moves_for(seat)
    return not (is_away or _has_had_enough(room, seat))


def _ask_to_drink(room: Room, seat: int) -> None:
    room.signals.append((None, Signal("bubble", _drink_sign(room), {"seat": seat})))
    if (person := room.table.seats[seat].person) is None:
        return
    if room.table.setup.family_friendly:
        room.tell(person.id, Message("House rule: do a forfeit!"))
    else:
        room.tell(person.id, Message("House rule: take a drink!"))


def acknowledge(room: Room, command: commands.Acknowledge) -> None:
    seat = room.seat_of(command.person)
    oldest = next((order for order in room.party.orders if order.target == seat), None)
    if oldest and command.giver in (None, oldest.giver) and command.type in (None, oldest.type):
        room.party.orders = tuple(order for order in room.party.orders if order != oldest)
        room.signals.append((None, Signal("bubble", "✅", {"seat": seat})))


def say(room: Room, command: commands.Say) -> None:
    if not (text := tidy(command.text)):
        raise Refused("Type something first.")
    if len(text) > LONGEST_CHAT:
        raise Refused(
            Message.plural(
                "Keep it to {count} character.", "Keep it to {count} characters.", LONGEST_CHAT
            )
        )
    _speak(room, command.person, "chat", text)


def react(room: Room, command: commands.React) -> None:
    if command.emoji not in REACTIONS:
        raise Refused("That is not one of the reactions.")
    person = command.person
    _speak(room, person, "reaction", command.emoji)
    if (seat := room.table.playing_seat(person)) is not None:
        keys = {"seat": seat, "person": person.id}
        room.signals.append((None, Signal("bubble", command.emoji, keys)))


def take_the_floor(room: Room, person: Person) -> None:
    if reason := why_not_talk(person, room.table):
        raise Forbidden(reason)
    if not room.party.talking[person.id].allows(room.now):
        raise Refused("You are talking faster than anyone can read.")


def _speak(room: Room, person: Person, kind: str, text: str) -> None:
    take_the_floor(room, person)
    room.names.note(room.person(person.id) or person)
    room.feed.append(FeedItem(kind, text, person.id, watching=person.id not in room.table.people))


def shout(room: Room, command: commands.Shout) -> None:
    shout_for(room, room.seat_of(command.person))


def shout_for(room: Room, seat: int) -> None:
    if not (cry := room.game.cry(seat)):
        raise Refused("Only whoever ran out of cards may shout.")
    if not room.race.shouted:
        room.race.shouted = True
        room.announce(Message("{name} shouts “{cry}”", name=room.table.names[seat], cry=cry))
        room.signals.append((None, Signal("shout", cry, {})))
