"""Adding to a group's written rules, and striking out what was added."""

from accounts.names import tidy
from games.access.tables import may_strike_rule
from games.live import commands
from games.live.handlers import party
from games.live.state.feed import Signal
from games.live.state.room import Room
from games.refusals import Stale
from games.rules.errors import Refused
from games.rules.events import Decree, Repeal
from games.rules.messages import Message


def add(room: Room, command: commands.AddRule) -> None:
    """It is read out to everyone, so whoever may not chat may not add one."""
    room.require_open()
    decree = Decree(room.seat_of(command.person), tidy(command.text))
    if not decree.text:
        raise Refused("Type something first.")
    if decree in room.game.decrees:
        raise Stale("That rule has been added already.")
    room.game.apply(decree)
    party.take_the_floor(room, command.person)
    room.record(decree)
    name = room.table.names[decree.seat]
    news = Message("{name} adds a rule: {text}", name=name, text=f"\u2068{decree.text}\u2069")
    room.signals.append((None, Signal("shout", Message("New rule!"), {})))
    room.signals.append((None, Signal("notice", news, {})))


def strike(room: Room, command: commands.StrikeRule) -> None:
    room.require(may_strike_rule(command.person, room.table, command.seat))
    if Decree(command.seat, command.text) not in room.game.decrees:
        raise Stale("That rule is no longer in force.")
    vetoed = room.table.people.get(command.person.id) != command.seat
    room.record(repeal := Repeal(command.seat, command.text, vetoed))
    room.signals.append((None, Signal("notice", room.game.tell(repeal, room.table.names), {})))
