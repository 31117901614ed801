"""People and bots coming and going."""

from accounts.names import BOT
from games.access.people import Person
from games.access.tables import may_add_bots, may_pass_lock, why_not_sit
from games.bots import STAND_IN
from games.live import commands
from games.live.state.room import Room
from games.live.state.table import Sitter, State, Status, has_made_way
from games.live.state.viewer import CloseCode
from games.refusals import Forbidden, Stale
from games.rules.errors import Refused
from games.rules.events import End, Join, Leave
from games.rules.messages import Message

BOT_NAMES = (
    *("Otter", "Badger", "Heron", "Fox", "Wren", "Marten", "Lynx", "Puffin", "Hare", "Newt"),
    *("Stoat", "Raven", "Mole", "Ibis", "Vole", "Finch", "Seal", "Moth", "Elk", "Crab"),
    *("Owl", "Toad", "Swift", "Pike"),
)


def sit(room: Room, command: commands.Sit) -> None:
    table, person = room.table, room.presence.here.get(command.person.id, command.person)
    room.require_open()
    if reason := why_not_sit(command.person, table.barred):
        raise Forbidden(reason)
    if not may_pass_lock(command.person, table):
        raise Forbidden("This table is locked. Ask its host to unlock it.")
    if person.id in table.arrived:
        return
    seat = table.seat_of.get(person.id)
    if seat is not None and table.seats[seat].state in (State.HELD, State.LEAVING):
        room.table = table.with_seat(seat, person=person, state=State.SEATED, removed=False)
    else:
        _make_room(room, for_person=True)
        _admit(room, Sitter(person), seat)
    room.announce(Message("{name} takes a seat.", name=room.name_of(person)))
    if room.table.host not in room.table.arrived:
        room.update(host=person.id)
    if table.is_drop_in:
        # An earlier absence must not cost them this seat before their page has loaded.
        room.presence.overdue.discard(person.id)
        room.update(paused=False)
    settle(room)


def add_bot(room: Room, command: commands.AddBot) -> None:
    room.require_host(command.person)
    if not may_add_bots(command.person, room.table):
        raise Forbidden("Once a league’s game has begun, only an organiser can add a bot.")
    if command.level not in room.table.spec.bots.levels:
        raise Refused("There is no such bot.")
    if command.bots is not None and command.bots < room.table.added_bots:
        raise Stale("A bot has just been added.")
    _make_room(room, for_person=False)
    _admit(room, _new_bot(room, command.level))
    settle(room)


def fill_in(room: Room) -> None:
    """Adds a bot that is only there to make up the numbers."""
    rested = (n for n, s in enumerate(room.table.seats) if has_made_way(s))
    _admit(room, _new_bot(room, STAND_IN)._replace(fills_in=True), next(rested, None))


def _new_bot(room: Room, level: str) -> Sitter:
    name = next((name for name in BOT_NAMES if name not in room.table.names), BOT)
    return Sitter(None, level, name)


def _make_room(room: Room, *, for_person: bool) -> None:
    table = room.table
    if reason := table.why_no_room(for_person=for_person, last_round=room.in_last_round):
        raise Refused(reason)
    if table.started_at is None and len(table.seats) >= table.most:
        vacate(room, max(seat for seat, sitter in enumerate(table.seats) if sitter.bot))


def _admit(room: Room, sitter: Sitter, old_seat: int | None = None) -> None:
    state = State.SEATED if room.table.status == Status.WAITING else State.JOINING
    if old_seat is None:
        room.update(seats=(*room.table.seats, sitter._replace(state=state)))
    else:
        room.table = room.table.with_seat(
            old_seat, person=sitter.person, state=state, removed=False
        )


def vacate(room: Room, seat: int, *, removed: bool = False) -> None:
    """A seat that the record knows is kept for the history; any other just goes."""
    seats = room.table.seats
    if room.progress is None or seat >= room.game.seats:
        room.update(seats=seats[:seat] + seats[seat + 1 :])
        room.motions = ()
        if room.table.seed:
            ask_watchers_back(room)
    else:
        state = State.LEFT if seats[seat].state == State.JOINING else State.LEAVING
        room.table = room.table.with_seat(seat, state=state, removed=removed)
        room.motions = tuple(motion for motion in room.motions if motion.seat != seat)
    if room.table.host not in room.table.people:
        pass_hosting_on(room)


def ask_watchers_back(room: Room) -> None:
    """Whoever has lost their seat may play the same deals elsewhere, as only a query can tell."""
    for viewer in list(room.presence.viewers):
        if viewer.person is None or viewer.person.id not in room.table.people:
            room.drop(viewer, CloseCode.RELOAD)


def pass_hosting_on(room: Room) -> None:
    people = room.table.arrived
    heir = min(people, key=lambda person: person not in room.presence.here, default=None)
    if heir is not None and heir != room.table.host:
        room.update(host=heir)
        room.announce(Message("{name} is now the host.", name=room.table.names[people[heir]]))


def settle(room: Room) -> None:
    """Between rounds, lets in whoever is waiting and lets go whoever has left."""
    if room.table.is_drop_in:
        _free_seats_of_the_absent(room)
    if room.progress is None or not room.game.between_rounds:
        return
    if not room.game.takes_latecomers:
        _make_way(room)
        return
    while True:
        game, seats = room.game, room.table.seats
        joining = [seat for seat, sitter in enumerate(seats) if sitter.state == State.JOINING]
        going = _going(room, len(joining))
        if going and len(game.playing) > game.fewest:
            # From the top, or one who moved down to the last chair would return as the Asshole.
            _let_go(room, going[0])
        elif joining and len(game.playing) < room.table.most:
            # The others close ranks first, or a newcomer would inherit last place. A fill-in may.
            from_last = going == [game.playing[-1]] and not seats[joining[0]].fills_in
            _let_in(room, joining[0], going[0] if from_last else None)
        elif going:
            fill_in(room)
        else:
            return


def _free_seats_of_the_absent(room: Room) -> None:
    """A stranger leaves by closing the tab. Whoever holds cards keeps them to the round's end."""
    if room.table.ended_at or not room.attended:
        return
    in_play = room.progress is not None and not room.game.between_rounds
    for person in sorted(room.presence.overdue.intersection(room.table.people)):
        if not in_play or person in room.table.newcomers:
            seat = room.table.people[person]
            room.announce(Message("{name} leaves the table.", name=room.table.names[seat]))
            vacate(room, seat)


def _make_way(room: Room) -> None:
    """This game cannot deal a newcomer in, so it ends, and its rematch has a seat for everyone.

    Giving them a bot's seat would give them its scores too.
    """
    if not room.presence.here.keys().isdisjoint(room.table.newcomers):
        room.record(End())
        room.close(Status.ENDED_EARLY)


def _going(room: Room, joining: int) -> list[int]:
    """In playing order: those who have left, and the fill-ins that will not be needed."""
    seats, playing = room.table.seats, room.game.playing
    leaving = [seat for seat in playing if seats[seat].state == State.LEAVING]
    surplus = max(0, len(playing) - len(leaving) + joining - room.game.fewest)
    fill_ins = [seat for seat in playing if seats[seat].fills_in and seat not in leaving]
    return sorted(leaving + fill_ins[:surplus], key=playing.index)


def _let_in(room: Room, seat: int, replaces: int | None) -> None:
    room.record(Join(seat, replaces))
    room.table = room.table.with_seat(seat, state=State.SEATED)
    if replaces is not None:
        room.table = room.table.with_seat(replaces, state=State.LEFT)


def _let_go(room: Room, seat: int) -> None:
    room.record(Leave(seat))
    room.table = room.table.with_seat(seat, state=State.LEFT)


def hand_back(room: Room, command: commands.HandBack) -> None:
    """Gives an absent guest's seat to someone here: the same person, without their cookie."""
    room.require_host(command.person)
    seats, heir = room.table.seats, room.presence.here.get(command.to)
    if room.table.seat_of.get(command.to) == command.seat:
        raise Stale("They have that seat already.")
    owner = _lost_guest(room, command.seat)
    if heir and why_not_sit(heir, room.table.barred):
        raise Refused(
            "{name} must join the league before they can have a seat.", name=room.name_of(heir)
        )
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
    room.announce(Message("{name} has their seat back.", name=room.name_of(heir)))
    settle(room)


def _lost_guest(room: Room, seat: int) -> Person:
    seats = room.table.seats
    owner = seats[seat].person if seat < len(seats) else None
    if owner is None or room.table.playing_seat(owner) is None or room.progress is None:
        raise Refused("Nobody is playing in that seat.")
    if not owner.is_guest:
        raise Refused(
            "{name} has an account, and gets the seat back by logging in.", name=owner.name
        )
    if owner.id in room.presence.here:
        raise Refused("{name} is still connected.", name=owner.name)
    if owner.id not in room.presence.overdue:
        raise Refused("{name} has only just dropped out. Give them a moment.", name=owner.name)
    return owner


def claimants(room: Room) -> list[int]:
    """Who might be a lost guest come back: those here who came late, and have seen no hand."""
    table = room.table
    if table.seed:
        # Whoever may watch these deals has seen them.
        return []
    dealt_in = room.game.playing if room.progress and not room.game.between_rounds else ()
    known = {p for p, seat in table.seat_of.items() if seat < table.founders or seat in dealt_in}
    return [
        person.id
        for person in room.presence.here.values()
        if person.id not in known
        and person.id != table.host
        and not why_not_sit(person, table.barred)
    ]
