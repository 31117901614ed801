"""A table learning that someone has a new name, has left its club, or is someone else."""

from contextlib import suppress

from games.access.people import Person
from games.access.tables import why_not_sit
from games.live import commands
from games.live.handlers import hosting, seating
from games.live.state.room import Room
from games.live.state.viewer import CloseCode
from games.rules.errors import Refused


def refresh(room: Room, person: Person) -> None:
    if person.id in room.presence.here:
        room.presence.greet(person)
    if person.id in room.names.known:
        room.names.note(person)
    seat = room.table.seat_of.get(person.id)
    if seat is not None and room.table.seats[seat].person != person:
        room.table = room.table.with_seat(seat, person=person)
    _unseat_the_unwelcome(room)


def merge(room: Room, command: commands.Merge) -> None:
    table, source, target = room.table, command.source, command.target
    _inherit_rulings(room, source, target)
    inherits = source in table.seat_of and target.id not in table.seat_of
    if inherits:
        room.table = room.table.with_seat(table.seat_of[source], person=target)
    if table.host == source and target.id in room.table.people:
        room.update(host=target.id)
    if not inherits and source in table.people and not table.ended_at:
        with suppress(Refused):
            seating.sit(room, commands.Sit(target))
        hosting.give_up_seat(room, room.table.people[source])
    _unseat_the_unwelcome(room)
    room.dismiss(source, CloseCode.RELOAD)


def _inherit_rulings(room: Room, source: int, target: Person) -> None:
    """Signing up is no way out of being muted or removed, and no way to be locked out."""
    table = room.table
    room.names.note(room.person(target.id) or target)
    if source in table.barred:
        still_barred = set() if target.id in table.people else {target.id}
        room.update(barred=table.barred - {source} | still_barred)
    if source in table.muted:
        room.update(muted=table.muted - {source} | {target.id})
    if source in table.admitted:
        room.update(admitted=table.admitted - {source} | {target.id})


def _unseat_the_unwelcome(room: Room) -> None:
    """A club unseats whoever leaves it, but a table that was not answering may have missed that."""
    while not room.table.ended_at and (seat := _unwelcome_seat(room)) is not None:
        hosting.give_up_seat(room, seat)


def _unwelcome_seat(room: Room) -> int | None:
    for seat, sitter in enumerate(room.table.seats):
        person = sitter.person
        if person and sitter.present and why_not_sit(person, room.table.barred):
            return seat
    return None
