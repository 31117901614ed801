"""Time at a table. Nothing here sleeps: it says what is due when, and the runner wakes for it."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Time(Protocol):
    """The event loop is one of these, and a test's hand-wound clock is another."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...
