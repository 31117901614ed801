"""The game's clocks: no table waits for ever on anyone."""

from collections.abc import Iterator
from functools import partial

from games.live.handlers import play, racing
from games.live.state.memory import Alarm, Timers
from games.live.state.room import Room
from games.models import GameSession
from games.rules.game import Wait


def keep_up(room: Room) -> None:
    """Starts a clock for each thing that the game now waits for, and stops the others."""
    timers = room.timers
    if not room.running or _everyone_is_idle(room):
        # "Hold on" stops the clocks where they are, or it would buy a new turn each time.
        spent = timers.spent | {wait: room.now - since for wait, since in timers.since.items()}
        room.timers = Timers(timers.moment, spent=spent) if room.table.paused else Timers()
        return
    game = room.game
    if game.moment != timers.moment:
        if game.racing and not timers.racing:
            racing.begin(room)
        timers = room.timers = Timers(game.moment, game.racing)
    waits, since = game.waits(), timers.since
    unlimited = frozenset(wait for wait in waits if seconds_for(room, wait) is None)
    # Time spent with no limit does not count when one begins, as when a friend sits down.
    for wait in timers.unlimited - unlimited:
        since.pop(wait, None)
    timers.since = {w: since.get(w, room.now - timers.spent.pop(w, 0)) for w in waits}
    timers.unlimited = unlimited


def _everyone_is_idle(room: Room) -> bool:
    """Stand-ins finish a round, but do not play on all night for a row of forgotten tabs."""
    return room.game.between_rounds and all(map(room.presence.has_stand_in, room.table.people))


def seconds_for(room: Room, wait: Wait) -> float | None:
    """How long this table gives for a wait, if it sets a limit at all."""
    table, clock = room.table, wait.clock
    if table.purpose == GameSession.Purpose.GUIDED:
        return None
    if clock.adjustable:
        return table.setup.turn_seconds if len(table.people) > 1 else None
    if clock.patient and not table.setup.listed and wait.seat is not None:
        person = table.seats[wait.seat].person
        if person and person.id in room.presence.here and not room.bot_moves_for(wait.seat):
            return None
    return clock.seconds


def alarms(room: Room) -> Iterator[Alarm]:
    timers = room.timers
    if timers.deferred:
        yield Alarm(timers.deferred.due, partial(_make_deferred_move, room))
        return
    held = room.race.handicap.slowest if timers.racing else 0
    for wait, since in timers.since.items():
        if (seconds := seconds_for(room, wait)) is not None:
            yield Alarm(since + seconds + held, partial(play.run_out, room, wait))
        if wait.clock.hint_after and timers.hinted != wait:
            yield Alarm(since + wait.clock.hint_after, partial(_hint, room, wait))


def _make_deferred_move(room: Room) -> None:
    assert room.timers.deferred is not None
    (_, seat, move, by), room.timers.deferred = room.timers.deferred, None
    play.apply_move(room, seat, move, by)


def _hint(room: Room, wait: Wait) -> None:
    room.timers.hinted = wait
