"""Bots and stand-ins at a live table. Each holds one plan, and acts on it at a person's pace."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings

from games.bots import BOTS, STAND_IN
from games.live import play
from games.live.alarms import Alarm
from games.live.memory import Planned
from games.live.room import Room
from games.rules.errors import Refused


def keep_up(room: Room) -> None:
    timers = room.timers
    if not timers.since or timers.deferred:
        timers.bots.clear()
        return
    awaited = {wait.seat for wait in timers.since}
    held = room.race.handicap.slowest if timers.racing else 0
    for seat in room.game.playing:
        if not awaited & {seat, None} or not room.bot_moves_for(seat):
            timers.bots.pop(seat, None)
        elif seat not in timers.bots:
            bot = BOTS[room.table.game][room.table.seats[seat].bot or STAND_IN]
            if plan := bot(room.game.view(seat), room.chance):
                due = room.now + plan.delay * settings.TABLE_PACE + held
                timers.bots[seat] = Planned(due, seat, plan.move, "bot")


def alarms(room: Room) -> Iterator[Alarm]:
    for planned in room.timers.bots.values():
        yield Alarm(planned.due, partial(_act, room, planned))


def _act(room: Room, planned: Planned) -> None:
    del room.timers.bots[planned.seat]
    try:
        play.make_move(room, planned.seat, planned.move, planned.by)
    except Refused:
        # In a race a bot can be beaten to it, like anyone, and then it looks again.
        if planned.move.type not in room.game.races:
            raise
