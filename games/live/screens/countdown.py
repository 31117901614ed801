"""The clock that people watch."""

from typing import NamedTuple

from games.live.handlers import clocks
from games.live.screens.regions import Region
from games.live.state.room import Room


class Countdown(NamedTuple):
    moment: str
    seats: tuple[int, ...]
    ends: float
    """By the server's clock, which each ping tells the page."""
    seconds: float


def countdown_of(room: Room) -> Countdown:
    """The clock that people watch. Where several run, they began together."""
    moment = room.game.moment if room.progress else ""
    if deferred := room.timers.deferred:
        return Countdown(moment, (), deferred.due, 0)
    for wait, since in room.timers.since.items():
        if wait.seat is not None and (seconds := clocks.seconds_for(room, wait)):
            seats = tuple(each.seat for each in room.timers.since if each.seat is not None)
            return Countdown(moment, seats, since + seconds, seconds)
    return Countdown(moment, (), 0, 0)


def clock(countdown: Countdown) -> Region:
    return Region("clock", _draw_clock, countdown)


def _draw_clock(countdown: Countdown, language: str) -> str:
    moment, seats, ends, seconds = countdown
    timer = f'data-seats="{" ".join(map(str, seats))}" data-ends="{ends:.2f}"'
    return f'<i data-moment="{moment}" {timer} data-seconds="{seconds}"></i>'
