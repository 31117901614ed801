"""One socket's place at a table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import IntEnum

from django.conf import settings

from games.access.people import Person
from games.live.state.fairness import RoundTrips


class CloseCode(IntEnum):
    """Why the server closes a socket, as its close code."""

    COME_BACK = 4000
    RELOAD = 4001
    """Whoever this is may no longer be here, and the page will tell them so."""


@dataclass(eq=False, slots=True)
class Viewer:
    person: Person | None
    """Nobody, for the big screen: it shows no hand, whoever opened it."""
    send: Callable[[str], Awaitable[None]]
    close: Callable[[CloseCode], Awaitable[None]]
    language: str = settings.LANGUAGE_CODE
    round_trips: RoundTrips = field(default_factory=RoundTrips)
