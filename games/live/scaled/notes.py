"""What two processes say to each other about one table. Viewers and replies go by number."""

from typing import NamedTuple

from games.access.people import Person
from games.live.commands import Command
from games.live.state.viewer import CloseCode


class Hello(NamedTuple):
    session_id: int


class Beat(NamedTuple):
    pass


class HangUp(NamedTuple):
    pass


class Came(NamedTuple):
    viewer: int
    person: Person | None


class Went(NamedTuple):
    viewer: int


class Ponged(NamedTuple):
    viewer: int
    nonce: str


class Asked(NamedTuple):
    command: Command
    sender: int | None
    reply: int | None


class Answered(NamedTuple):
    reply: int
    refusal: str | None
    unavailable: bool


class Shown(NamedTuple):
    viewer: int
    html: str


class Closed(NamedTuple):
    viewer: int
    code: CloseCode


Note = Hello | Beat | HangUp | Came | Went | Ponged | Asked | Answered | Shown | Closed


class Envelope(NamedTuple):
    link: str
    sender: str
    number: int
    """Counts this side's notes on the link, so that the other notices a lost one."""
    note: Note
