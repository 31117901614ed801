"""Time at a table: a runner sleeps until something is due, or until it is given a command."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Time(Protocol):
    """The event loop is one of these, and a test's hand-wound clock is another."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...


class AlarmClock:
    """Lets one task sleep until a given time, unless it is woken first."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self._wakeup: asyncio.Future[None] | None = None
        self._timer: Timer | None = None
        self._set_for: float | None = None

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """Kept, since Python 3.11 makes a system call each time that it is asked for."""
        return asyncio.get_running_loop()

    @property
    def is_waiting(self) -> bool:
        return self._wakeup is not None and not self._wakeup.done()

    def sleep_until(self, due: float) -> asyncio.Future[None]:
        # The next thing due is mostly the same heartbeat, so the timer is mostly kept.
        if due != self._set_for:
            if self._timer:
                self._timer.cancel()
            self._set_for, self._timer = due, self._time.call_at(due, self._ring)
        self._wakeup = self._loop.create_future()
        return self._wakeup

    def wake(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)

    def _ring(self) -> None:
        self._set_for = None
        self.wake()
