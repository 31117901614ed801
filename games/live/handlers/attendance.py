"""Sockets opening, answering and closing, and what the table makes of someone's absence."""

from collections.abc import Iterator
from functools import partial

from django.utils import timezone

from games.access.tables import may_pass_lock, may_watch
from games.live import commands
from games.live.handlers import hosting, identity, play, racing, seating
from games.live.state.memory import Alarm
from games.live.state.room import Room
from games.live.state.table import Status
from games.live.state.viewer import CloseCode
from games.models.sessions import ATTENDANCE_IS_FRESH_FOR

SECONDS_BEFORE_STAND_IN = 20
SECONDS_BEFORE_NEW_HOST = 120
"""In a waiting room, where the host is often away in another app, sending the link."""
HEARTBEAT, RACING_HEARTBEAT = 10, 2
SECONDS_TO_ANSWER = 19


def connect(room: Room, command: commands.Connect) -> None:
    viewer = command.viewer
    if not (
        may_watch(viewer.person, room.table.barred) and may_pass_lock(viewer.person, room.table)
    ):
        room.closings.append((viewer, CloseCode.RELOAD))
        return
    if not room.presence.viewers:
        room.next_heartbeat = room.now + _heartbeat(room) * room.chance.uniform(0.5, 1)
    room.presence.add(viewer)
    room.to_ping.append(viewer)
    if person := viewer.person:
        identity.refresh(room, person)
        if person.id in room.table.people and not room.table.ended_at:
            # For someone whose seat is only held, coming to the table is taking it.
            seating.sit(room, commands.Sit(person))
            _run_drop_in_table(room)


def _run_drop_in_table(room: Room) -> None:
    """It has a host only in name, so it does by itself what follows from who is here."""
    if room.table.is_drop_in and not room.table.ended_at:
        seating.settle(room)
        hosting.start_by_itself(room)


def disconnect(room: Room, command: commands.Disconnect) -> None:
    room.presence.discard(command.viewer)


def pong(room: Room, command: commands.Pong) -> None:
    viewer, arrived = command.viewer, room.now - command.unread_for
    if room.presence.answered(viewer, command.nonce, arrived) and room.table.rules.races:
        if viewer.round_trips.wants_more:
            room.to_ping.append(viewer)
        elif viewer.person:
            racing.measured(room, viewer.person)


def keep_up(room: Room) -> None:
    """Notes who has gone. While nobody is here, nobody's time runs."""
    table, presence, attended = room.table, room.presence, room.attended
    if table.ended_at:
        return
    if attended != table.attended:
        room.update(attended=attended, attended_at=timezone.now())
    if not attended:
        presence.miss_nobody()
        play.keep_place_earned(room)
    for person in table.people if attended else ():
        if person not in presence.here and person not in presence.overdue:
            presence.gone_since.setdefault(person, room.now)


def alarms(room: Room) -> Iterator[Alarm]:
    waiting = room.table.status == Status.WAITING and not room.table.is_drop_in
    patience = SECONDS_BEFORE_NEW_HOST if waiting else SECONDS_BEFORE_STAND_IN
    for person, since in room.presence.gone_since.items():
        yield Alarm(since + patience, partial(_give_up_on, room, person))
    if room.presence.viewers:
        yield Alarm(room.next_heartbeat, partial(_beat, room))


def _give_up_on(room: Room, person: int) -> None:
    room.presence.give_up_on(person)
    if person == room.table.host and not room.table.ended_at:
        seating.pass_hosting_on(room)
    _run_drop_in_table(room)


def _heartbeat(room: Room) -> float:
    return RACING_HEARTBEAT if room.table.rules.races else HEARTBEAT


def _beat(room: Room) -> None:
    """Pings every socket, and drops those that have stopped reading before they pile up."""
    room.next_heartbeat = room.now + _heartbeat(room)
    for viewer in list(room.presence.viewers):
        if (asked_at := viewer.round_trips.asked_at) is None:
            room.to_ping.append(viewer)
        elif room.now - asked_at > SECONDS_TO_ANSWER:
            room.drop(viewer, CloseCode.COME_BACK)
    if room.table.attended and timezone.now() - room.table.attended_at > ATTENDANCE_IS_FRESH_FOR:
        room.update(attended_at=timezone.now())
    # In case a commit failed, and took its last step back.
    _run_drop_in_table(room)
