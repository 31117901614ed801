"""Making a move. People, bots and the clock all come through ``make_move``."""

from django.conf import settings

from games.access.tables import may_hurry
from games.bots import STAND_IN
from games.live import commands
from games.live.handlers import party, racing, seating
from games.live.state.memory import Planned
from games.live.state.room import Room
from games.models import GameSession
from games.models.sessions import LESSONS
from games.refusals import Stale
from games.rules.errors import Refused
from games.rules.events import End
from games.rules.game import Move, Wait


def act(room: Room, command: commands.Act) -> None:
    room.require_open()
    game, seat = room.game, room.seat_of(command.person)
    if not command.automatic:
        room.presence.tapped(command.person.id)
    if command.move.type in game.asides:
        if room.table.purpose in LESSONS:
            raise Refused("Nobody gives orders at a practice table.")
        party.give_order(room, seat, command.move)
        return
    if room.table.paused:
        raise Refused("The table is paused.")
    if command.moment != game.moment:
        raise Stale("Too late: the game has moved on.")
    make_move(room, seat, command.move)


def make_move(room: Room, seat: int, move: Move, by: str | None = None) -> None:
    """Makes the move now, unless its clock wants a count or a pause for effect first."""
    due = room.now
    for wait, since in room.timers.since.items():
        staged = wait.clock.not_before or wait.clock.count_in
        if staged and wait.seat == seat and wait.clock.move == move.type:
            earliest = since + wait.clock.not_before * settings.TABLE_PACE
            due = max(earliest, room.now + wait.clock.count_in * settings.TABLE_PACE)
    if due <= room.now:
        apply_move(room, seat, move, by)
    elif room.timers.deferred is None:
        room.timers.deferred = Planned(due, seat, move, by)


def apply_move(room: Room, seat: int, move: Move, by: str | None) -> None:
    game = room.game
    if move.type in game.races:
        racing.compete(room, seat, move, by)
    else:
        chance = room.shuffler if move.type == "deal" else room.chance
        room.record(game.event_for(seat, move, chance), by)
    party.call_toasts(room)
    if room.game.rounds > game.rounds:
        _after_round(room)


def _after_round(room: Room) -> None:
    if room.table.purpose in LESSONS and not room.game.over:
        room.record(End())
    seating.settle(room)


def run_out(room: Room, wait: Wait) -> None:
    seat, move = room.game.clock_move(wait, room.chance)
    person = room.table.seats[seat].person
    if person and wait.clock.idle_after:
        room.presence.clock_moved_for(person.id, wait.clock.idle_after)
    make_move(room, seat, move, "clock")


def take_back_seat(room: Room, command: commands.Return) -> None:
    room.seat_of(command.person)
    room.presence.tapped(command.person.id)


def hurry(room: Room, command: commands.Hurry) -> None:
    overdue = room.timers.hinted in room.timers.since
    room.require(may_hurry(command.person, room.table, overdue=overdue))
    waits = [wait for wait in room.game.waits() if wait.clock.patient]
    if not waits or room.table.paused:
        raise Stale("There is nothing to hurry.")
    run_out(room, waits[0])


def skip_ahead(room: Room, command: commands.SkipAhead) -> None:
    room.require_open()
    seat = room.seat_of(command.person)
    if room.game.between_rounds:
        raise Stale("The round is over already.")
    if not room.game.is_out(seat) or len(room.table.people) > 1:
        raise Refused("You can skip ahead once you are out, and only when alone with bots.")
    _play_out(room)


def keep_place_earned(room: Room) -> None:
    """A daily deal is scored when its round ends, which someone who is out need not stay for."""
    table = room.table
    is_daily = table.purpose == GameSession.Purpose.DAILY and not table.ended_at
    if is_daily and any(map(room.game.is_out, table.people.values())):
        _play_out(room)


def _play_out(room: Room) -> None:
    rounds, bots = room.game.rounds, room.table.spec.bots
    while room.game.rounds == rounds:
        for seat in room.game.playing:
            level = room.table.seats[seat].bot or STAND_IN
            bot = bots.levels[bots.understudies.get(level, level)]
            if plan := bot(room.game.view(seat), room.chance):
                # Not by ``apply_move``: nobody drinks to what they have skipped.
                room.record(room.game.event_for(seat, plan.move, room.chance), "bot")
                break
    _after_round(room)
