"""People and bots coming and going."""

from games.bots import BOTS, STAND_IN
from games.live import commands
from games.live.room import Room
from games.live.table import Person, Sitter, State, Status
from games.live.viewer import Goodbye
from games.rules.errors import Refused
from games.rules.events import Join, Leave

BOT_NAMES = (
    *("Otter", "Badger", "Heron", "Fox", "Wren", "Marten", "Lynx", "Puffin", "Hare", "Newt"),
    *("Stoat", "Raven", "Mole", "Ibis", "Vole", "Finch", "Seal", "Moth", "Elk", "Crab"),
    *("Owl", "Toad", "Swift", "Pike"),
)


def sit(room: Room, command: commands.Sit) -> None:
    table, person = room.table, room.presence.here.get(command.person.id, command.person)
    room.require_open()
    if person.id in table.people:
        return
    if person.id in table.barred:
        raise Refused("You were removed from this table.")
    if command.person.outsider:
        raise Refused("This table is its league’s. Join the league to play, or just watch.")
    seat = table.seat_of.get(person.id)
    if seat is not None and table.seats[seat].state == State.LEAVING:
        room.table = table.with_seat(seat, state=State.SEATED)
    else:
        _make_room(room, for_person=True)
        _admit(room, Sitter(person), seat)
    room.announce(f"{room.name_of(person)} takes a seat.")
    if room.table.host not in room.table.people:
        room.update(host=person.id)
    settle(room)


def add_bot(room: Room, command: commands.AddBot) -> None:
    room.require_host(command.person)
    if room.table.club and room.progress and not command.person.organises:
        raise Refused("Once a league’s game has begun, only an organiser can add a bot.")
    if command.level not in BOTS[room.table.game]:
        raise Refused("There is no such bot.")
    _make_room(room, for_person=False)
    _admit(room, _new_bot(room, command.level))
    settle(room)


def fill_in(room: Room) -> None:
    """Adds a bot that is only there to make up the numbers."""
    rested = (n for n, s in enumerate(room.table.seats) if s.fills_in and s.state == State.LEFT)
    _admit(room, _new_bot(room, STAND_IN)._replace(fills_in=True), next(rested, None))


def _new_bot(room: Room, level: str) -> Sitter:
    name = next((name for name in BOT_NAMES if name not in room.table.names), "Bot")
    return Sitter(None, level, name)


def _make_room(room: Room, *, for_person: bool) -> None:
    table = room.table
    if reason := table.why_no_room(for_person=for_person):
        raise Refused(reason)
    if table.started_at is None and len(table.seats) == table.rules.most:
        vacate(room, max(seat for seat, sitter in enumerate(table.seats) if sitter.bot))


def _admit(room: Room, sitter: Sitter, old_seat: int | None = None) -> None:
    state = State.SEATED if room.table.status == Status.WAITING else State.JOINING
    if old_seat is None:
        room.update(seats=(*room.table.seats, sitter._replace(state=state)))
    else:
        room.table = room.table.with_seat(old_seat, state=state)


def vacate(room: Room, seat: int, *, removed: bool = False) -> None:
    """A seat that the record knows is kept for the history; any other just goes."""
    seats = room.table.seats
    if room.progress is None or seat >= room.game.seats:
        room.update(seats=seats[:seat] + seats[seat + 1 :])
        room.motions = ()
    else:
        state = State.LEFT if seats[seat].state == State.JOINING else State.LEAVING
        room.table = room.table.with_seat(seat, state=state, removed=removed)
        room.motions = tuple(motion for motion in room.motions if motion.seat != seat)
    if room.table.host not in room.table.people:
        pass_hosting_on(room)


def pass_hosting_on(room: Room) -> None:
    people = room.table.people
    heir = min(people, key=lambda person: person not in room.presence.here, default=None)
    if heir is not None and heir != room.table.host:
        room.update(host=heir)
        room.announce(f"{room.table.names[people[heir]]} is now the host.")


def settle(room: Room) -> None:
    """Between rounds, lets in whoever is waiting and lets go whoever has left."""
    if room.progress is None or not room.game.takes_latecomers or not room.game.between_rounds:
        return
    while True:
        seats, playing = room.table.seats, room.game.playing
        joining = [seat for seat, sitter in enumerate(seats) if sitter.state == State.JOINING]
        leaving = [seat for seat in playing if seats[seat].state == State.LEAVING]
        spare = leaving or [seat for seat in playing if seats[seat].fills_in]
        if joining and len(playing) < room.game.most:
            room.record(Join(joining[0]))
            room.table = room.table.with_seat(joining[0], state=State.SEATED)
        elif spare and len(playing) > room.game.fewest:
            room.record(Leave(spare[0]))
            room.table = room.table.with_seat(spare[0], state=State.LEFT)
        elif leaving:
            fill_in(room)
        else:
            return


def hand_back(room: Room, command: commands.HandBack) -> None:
    """Gives an absent guest's seat to someone here: the same person, without their cookie."""
    room.require_host(command.person)
    seats, heir = room.table.seats, room.presence.here.get(command.to)
    owner = seats[command.seat].person if command.seat < len(seats) else None
    if owner is None or room.table.playing_seat(owner) is None or room.progress is None:
        raise Refused("Nobody is playing in that seat.")
    if not owner.is_guest:
        raise Refused(f"{owner.name} has an account, and gets the seat back by logging in.")
    if owner.id in room.presence.here:
        raise Refused(f"{owner.name} is still connected.")
    if owner.id not in room.presence.overdue:
        raise Refused(f"{owner.name} has only just dropped out. Give them a moment.")
    if heir is None or heir.id not in claimants(room):
        raise Refused("A seat can only go to someone who came late, and holds no cards.")
    # A seat that they took meanwhile goes to the lost guest, and is given up.
    other = room.table.seat_of.get(heir.id)
    room.table = room.table.with_seat(command.seat, person=heir)
    if other is not None:
        room.table = room.table.with_seat(other, person=owner)
        if seats[other].present:
            vacate(room, other)
    if room.table.host == owner.id:
        room.update(host=heir.id)
    room.announce(f"{heir.name} has their seat back.")
    settle(room)


def claimants(room: Room) -> list[int]:
    """Who might be a lost guest come back: those here who came late, and have seen no hand."""
    table = room.table
    dealt_in = room.game.playing if room.progress and not room.game.between_rounds else ()
    known = {p for p, seat in table.seat_of.items() if seat < table.founders or seat in dealt_in}
    return [person for person in room.presence.here if person not in {*known, table.host}]


def refresh(room: Room, person: Person) -> None:
    if person.id in room.presence.here:
        room.presence.greet(person)
    seat = room.table.seat_of.get(person.id)
    if seat is not None and room.table.seats[seat].person != person:
        room.table = room.table.with_seat(seat, person=person)


def merge(room: Room, command: commands.Merge) -> None:
    table, source, target = room.table, command.source, command.target
    if source in table.seat_of and target.id not in table.seat_of:
        room.table = table.with_seat(table.seat_of[source], person=target)
    elif source in table.people and table.status == Status.WAITING:
        vacate(room, table.people[source])
    if room.table.host == source:
        room.update(host=target.id)
    if source in table.barred:
        room.update(barred=table.barred - {source} | {target.id})
    room.dismiss(source, Goodbye.RELOAD)
