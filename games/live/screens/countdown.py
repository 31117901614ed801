"""Whom the table is waiting for, and until when."""

from functools import lru_cache
from typing import NamedTuple

from games.live.handlers import clocks
from games.live.screens.regions import Region
from games.live.state.room import Room


class Countdown(NamedTuple):
    moment: str
    seats: tuple[int, ...] = ()
    """Those whose clock is running."""
    ends: float = 0
    """By the server's clock, which each ping tells the page."""
    seconds: float = 0
    untimed: tuple[int, ...] = ()
    """Those awaited with no clock. From ``ends``, if there is one, anyone may hurry them."""


def countdown_of(room: Room) -> Countdown:
    """The clock that people watch. Where several run, they began together."""
    moment, timers = room.game.moment if room.progress else "", room.timers
    if timers.deferred:
        return Countdown(moment, ends=timers.deferred.due)
    seats = tuple([wait.seat for wait in timers.since if wait.seat is not None])
    if not seats:
        return Countdown(moment)
    wait, since = next(iter(timers.since.items()))
    if seconds := clocks.seconds_for(room, wait):
        return Countdown(moment, seats, since + seconds, seconds)
    if (patience := wait.clock.hint_after) and len(room.table.people) > 1:
        return Countdown(moment, (), since + patience, patience, seats)
    return Countdown(moment, untimed=seats)


def clock(countdown: Countdown) -> Region:
    return Region("clock", _draw, countdown)


def _draw(countdown: Countdown, language: str) -> str:
    return _in_any_language(countdown)


@lru_cache(maxsize=1)
def _in_any_language(countdown: Countdown) -> str:
    moment, seats, ends, seconds, untimed = countdown
    timer = f'data-seats="{_listed(seats)}" data-ends="{ends:.2f}" data-seconds="{seconds}"'
    if untimed:
        timer += f' data-untimed="{_listed(untimed)}"'
    return f'<i data-moment="{moment}" {timer}></i>'


def _listed(seats: tuple[int, ...]) -> str:
    return " ".join(map(str, seats))
