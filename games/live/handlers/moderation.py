"""The host keeping order. It all works after the last round too, since the talk goes on."""

from games.access.people import Person
from games.access.tables import may_host, may_let_back, must_vote
from games.live import commands
from games.live.state.room import Room
from games.live.state.viewer import CloseCode
from games.refusals import Forbidden
from games.rules.errors import Refused
from games.rules.messages import Message


def mute(room: Room, command: commands.Mute) -> None:
    target = _target(room, command)
    muted, name, host = room.table.muted, room.name_of(target), command.person.id
    if command.on == (target.id in muted):
        return
    if command.on:
        room.update(muted=muted | {target.id})
        room.tell(host, Message("{name} is muted.", name=name))
        room.tell(target.id, Message("The host has muted you."))
    else:
        room.update(muted=muted - {target.id})
        room.tell(host, Message("{name} is no longer muted.", name=name))
        room.tell(target.id, Message("You are no longer muted."))


def bar(room: Room, command: commands.Bar) -> None:
    target = _target(room, command)
    if command.on == (target.id in room.table.barred):
        return
    if command.on:
        _remove_watcher(room, command.person, target)
    else:
        _let_back(room, command.person, target)


def _remove_watcher(room: Room, host: Person, watcher: Person) -> None:
    table, name = room.table, room.name_of(watcher)
    if watcher.id in table.people and not table.ended_at:
        raise Refused("{name} has a seat now. Remove them from the list of players.", name=name)
    if watcher.id in table.seat_of and must_vote(host, table) and not table.ended_at:
        raise Forbidden("Only an organiser can shut out someone who has played in a league’s game.")
    room.update(barred=table.barred | {watcher.id})
    room.dismiss(watcher.id, CloseCode.RELOAD)
    room.tell(host.id, Message("{name} is removed from the table.", name=name))


def _let_back(room: Room, host: Person, target: Person) -> None:
    table = room.table
    if not may_let_back(host, table, was_unseated=table.was_unseated(target.id)):
        raise Forbidden("Only an organiser can let back a player of a league’s game.")
    admitted = table.admitted | {target.id} if table.locked else table.admitted
    room.update(barred=table.barred - {target.id}, admitted=admitted)
    room.tell(host.id, Message("{name} can come back.", name=room.name_of(target)))


def lock(room: Room, command: commands.Lock) -> None:
    _require_host(room, command.person)
    if command.on == room.table.locked:
        return
    name = room.name_of(command.person)
    if command.on:
        room.update(locked=True, admitted=frozenset({*room.presence.here, *room.table.seat_of}))
        room.announce(Message("{name} locks the table.", name=name))
    else:
        room.update(locked=False, admitted=frozenset())
        room.announce(Message("{name} unlocks the table.", name=name))


def watchers_chat(room: Room, command: commands.WatchersChat) -> None:
    _require_host(room, command.person)
    if command.on == room.table.watchers_chat:
        return
    room.update(watchers_chat=command.on)
    name = room.name_of(command.person)
    if command.on:
        room.announce(Message("{name} turns on chat for watchers.", name=name))
    else:
        room.announce(Message("{name} turns off chat for watchers.", name=name))


def _require_host(room: Room, person: Person) -> None:
    if not may_host(person, room.table):
        raise Forbidden("Only the host can do that.")


def _target(room: Room, command: commands.Mute | commands.Bar) -> Person:
    _require_host(room, command.person)
    if (target := room.person(command.who)) is None:
        raise Refused("They are no longer at this table.")
    if command.on and may_host(target, room.table):
        raise Refused("{name} is in charge of this table too.", name=room.name_of(target))
    return target
