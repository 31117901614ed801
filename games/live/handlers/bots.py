"""Bots and stand-ins at a live table. Each holds one plan, and acts on it at a person's pace."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings

from games.bots import STAND_IN
from games.live.handlers import party, play
from games.live.handlers.thinking import think
from games.live.state.memory import Alarm
from games.live.state.room import Room
from games.models import GameSession
from games.rules.errors import Refused


def keep_up(room: Room) -> None:
    timers = room.timers
    if not timers.since or timers.deferred or not room.has_automatic_seats or _learner_is_up(room):
        timers.bots.clear()
        return
    # Between rounds, a bot may have made way for a newcomer while it was about to deal.
    for seat in timers.bots.keys() - room.game.playing:
        del timers.bots[seat]
    awaited = {wait.seat for wait in timers.since}
    held = room.race.handicap.slowest if timers.racing else 0
    for seat in room.game.playing:
        if not awaited & {seat, None} or not room.bot_moves_for(seat):
            timers.bots.pop(seat, None)
        elif seat not in timers.bots:
            level = room.table.seats[seat].bot or STAND_IN
            if thought := think(room.game, seat, level, room.chance):
                due = room.now + thought.plan.delay * settings.TABLE_PACE + held
                timers.bots[seat] = due, thought


def _learner_is_up(room: Room) -> bool:
    """Nobody races a learner, so an instruction stays true for as long as it takes to read."""
    table = room.table
    return table.purpose == GameSession.Purpose.GUIDED and any(
        room.game.legal_moves(seat) for seat in table.people.values()
    )


def alarms(room: Room) -> Iterator[Alarm]:
    for seat, (due, _) in room.timers.bots.items():
        yield Alarm(due, partial(_act, room, seat))


def _act(room: Room, seat: int) -> None:
    move = room.timers.bots.pop(seat)[1].best_so_far()
    try:
        play.make_move(room, seat, move, "bot")
    except Refused:
        # In a race a bot can be beaten to it, like anyone, and then it looks again.
        if move.type not in room.game.races:
            raise
    if room.table.seats[seat].bot and room.game.cry(seat):
        party.shout_for(room, seat)
