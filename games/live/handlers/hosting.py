"""Starting, pausing and ending a session, and making someone leave it."""

from django.utils import timezone

from games.access.people import Person
from games.access.tables import may_pause, may_start, must_vote
from games.live import commands
from games.live.handlers import play, seating
from games.live.state.feed import Signal
from games.live.state.memory import Motion
from games.live.state.room import Room
from games.live.state.table import Progress, State, Status
from games.live.state.viewer import CloseCode
from games.refusals import Stale
from games.rules.errors import Refused
from games.rules.events import End
from games.rules.messages import Message

DROP_IN_SEATS = 4
"""Bots fill a drop-in table to this size, so that there are places for others to take."""
OPEN_TO_ANYONE = Message("Open table: anyone may take a bot’s place.")


def configure(room: Room, command: commands.Configure) -> None:
    room.require_host(command.person)
    if room.table.status != Status.WAITING:
        raise Refused("The game has already started, so its rules stay as they are.")
    if room.table.club:
        raise Refused("This table plays its league’s rules.")
    if room.table.is_drop_in:
        raise Refused("This table is for anyone, so it plays the usual rules.")
    room.update(setup=command.setup)


def start(room: Room, command: commands.Start) -> None:
    """Seats that are still held are given up: nobody is dealt into a game that they never saw."""
    room.require(may_start(command.person, room.table))
    if room.table.status != Status.WAITING:
        raise Stale("The game has already started.")
    table = room.table
    if command.rules not in (None, table.setup.fingerprint):
        raise Refused("The rules have just been changed. Look them over, then start.")
    _deal_in(room)


def start_by_itself(room: Room) -> None:
    """A drop-in table does, once everyone who has a seat is there."""
    table = room.table
    is_due = table.is_drop_in and table.status == Status.WAITING
    if is_due and table.people.keys() <= room.presence.here.keys():
        _deal_in(room)


def _deal_in(room: Room) -> None:
    table = room.table
    seats = tuple(sitter for sitter in table.seats if sitter.state != State.HELD)
    fewest = min(DROP_IN_SEATS, table.most) if table.is_drop_in else 0
    players = max(len(seats), table.rules.fewest, fewest)
    if reason := table.spec.setup_form.why_unsuited(table.setup, players):
        raise Refused(reason)
    game = table.rules.start(players, table.setup.options)
    room.update(seats=seats)
    while len(room.table.seats) < players:
        seating.fill_in(room)
    room.update(status=Status.PLAYING, founders=players, started_at=timezone.now())
    room.progress, room.motions = Progress(game), ()
    if table.seed:
        room.record(game.fixed_opening_deal(table.seed))
        seating.ask_watchers_back(room)
    else:
        room.record(game.opening_deal(room.chance))
    if room.table.welcomes_strangers:
        room.announce(OPEN_TO_ANYONE)
        for person in room.table.people:
            room.tell(person, OPEN_TO_ANYONE)


def pause(room: Room, command: commands.Pause | commands.Resume) -> None:
    pausing = isinstance(command, commands.Pause)
    room.require(may_pause(command.person, room.table))
    if room.game.racing and pausing:
        raise Refused("Nobody can pause a race. Wait for the score.")
    if pausing and not room.table.can_be_paused:
        raise Refused("This table is for anyone, so it pauses only while you are alone with bots.")
    if room.table.paused != pausing:
        room.update(paused=pausing)
        name = room.name_of(command.person)
        if pausing:
            room.announce(Message("{name} calls “Hold on”.", name=name))
        else:
            room.announce(Message("{name} says “Carry on”.", name=name))


def leave(room: Room, command: commands.Leave) -> None:
    room.require_open()
    if (seat := room.table.people.get(command.person.id)) is None:
        raise Stale("You have no seat to leave.")
    play.keep_place_earned(room)
    if not room.table.ended_at:
        give_up_seat(room, seat)


def give_up_seat(room: Room, seat: int) -> None:
    room.announce(Message("{name} leaves the table.", name=room.table.names[seat]))
    seating.vacate(room, seat)
    _carry_on_without(room, seat)


def remove(room: Room, command: commands.Remove) -> None:
    table, seat = room.table, command.seat
    room.require_open()
    if table.names[seat : seat + 1] != (command.name,) or not table.seats[seat].present:
        raise Stale("They have already gone.")
    person = table.seats[seat].person
    if command.who not in (None, person and person.id):
        raise Stale("They have already gone.")
    if table.purpose:
        raise Refused("The bots at this table stay to the end.")
    if person and person.id == command.person.id:
        raise Refused("To give up your own seat, leave the table.")
    if command.held and table.seats[seat].state != State.HELD:
        raise Refused("{name} has just arrived, and keeps the seat.", name=command.name)
    if not _is_carried(room, command.person, seat):
        return
    if table.seats[seat].state == State.HELD:
        room.announce(Message("The seat that was held for {name} is free.", name=table.names[seat]))
        seating.vacate(room, seat)
    else:
        _show_out(room, seat)


def _show_out(room: Room, seat: int) -> None:
    person = room.table.seats[seat].person
    room.announce(Message("{name} is removed from the table.", name=room.table.names[seat]))
    seating.vacate(room, seat, removed=person is not None)
    if person:
        # A waiting room keeps no seat for them, and the host may want to let them back.
        room.names.note(person)
        room.update(barred=room.table.barred | {person.id})
        room.dismiss(person.id, CloseCode.RELOAD)
    _carry_on_without(room, seat)


def _carry_on_without(room: Room, seat: int) -> None:
    people = room.table.arrived
    if not people:
        _end(room, seat if room.progress else None)
        return
    seating.settle(room)
    start_by_itself(room)
    # With one person fewer, the votes already cast may now be a majority.
    motions = (Motion(each.seat, each.votes.intersection(people)) for each in room.motions)
    room.motions = tuple(motion for motion in motions if motion.votes)
    for target, votes in room.motions:
        if len(votes) > len(people) / 2:
            _end(room, None) if target is None else _show_out(room, target)
            return


def end_session(room: Room, command: commands.EndSession) -> None:
    room.require_open()
    if _is_carried(room, command.person, None):
        play.keep_place_earned(room)
        if not room.table.ended_at:
            _end(room, room.table.playing_seat(command.person))


def _end(room: Room, seat: int | None) -> None:
    if room.progress is None:
        room.close(Status.ABANDONED)
        return
    game = room.game
    room.record(End(seat if seat is not None and seat < game.seats else None))
    if game.has_set_length or not game.rounds:
        room.close(Status.ENDED_EARLY)


def _is_carried(room: Room, person: Person, seat: int | None) -> bool:
    """Whether this person's word is enough, or their vote makes a majority."""
    table = room.table
    if not must_vote(person, table):
        room.require_host(person)
        return True
    room.seat_of(person)
    earlier = next((motion.votes for motion in room.motions if motion.seat == seat), frozenset())
    votes = earlier.intersection(table.people) | {person.id}
    room.motions = (*(m for m in room.motions if m.seat != seat), Motion(seat, votes))
    return len(votes) > len(table.people) / 2


def withdraw(room: Room, command: commands.Withdraw) -> None:
    motions = (Motion(motion.seat, motion.votes - {command.person.id}) for motion in room.motions)
    room.motions = tuple(motion for motion in motions if motion.votes)


def abandon(room: Room, command: commands.Abandon) -> None:
    table = room.table
    if table.ended_at or room.attended or table.attended_at > command.unattended_since:
        return
    if room.progress:
        room.record(End(), by="clock")
    room.close(Status.ABANDONED)


def shut(room: Room, command: commands.Shut) -> None:
    room.require_open()
    _end(room, None)
    news = Message("An administrator has ended this session.")
    room.announce(news)
    room.signals.append((None, Signal("notice", news, {})))


def offer_rematch(room: Room, command: commands.OfferRematch) -> None:
    if room.table.ended_at is None:
        raise Refused("This session is not over yet.")
    if room.table.rematch != command.replaces:
        raise Refused("There is a rematch already.")
    room.update(rematch=command.session)
    room.announce(Message("{name} wants a rematch.", name=room.name_of(command.person)))
