"""One socket's place at a table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import IntEnum

from games.live.fairness import RoundTrips
from games.live.table import Person


class Goodbye(IntEnum):
    """Why the server closes a socket, as its close code."""

    COME_BACK = 4000
    RELOAD = 4001
    """Whoever this is may no longer be here, and the page will tell them so."""


@dataclass(eq=False, slots=True)
class Viewer:
    person: Person | None
    """Nobody, for the big screen: it shows no hand, whoever opened it."""
    send: Callable[[str], Awaitable[None]]
    close: Callable[[Goodbye], Awaitable[None]]
    round_trips: RoundTrips = field(default_factory=RoundTrips)
