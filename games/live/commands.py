"""All that can be asked of a table. People ask through a socket; pages and jobs ask directly."""

from dataclasses import dataclass
from datetime import datetime

from games.access.people import Person
from games.live.state.viewer import Viewer
from games.rules.game import Move
from games.tables import Setup


@dataclass(frozen=True)
class Request:
    """Something that a person asks for, and may be refused for who they are."""

    person: Person


@dataclass(frozen=True)
class Act(Request):
    move: Move
    moment: str
    automatic: bool = False
    """An auto-pass, which is no sign that anyone is there."""


class Sit(Request): ...


class Leave(Request): ...


class Return(Request):
    """Takes the seat back from its stand-in."""


@dataclass(frozen=True)
class Start(Request):
    rules: str | None = None
    """The fingerprint of the set-up that their page showed."""


class Pause(Request): ...


class Resume(Request): ...


class Hurry(Request): ...


class Hint(Request): ...


class SkipAhead(Request): ...


class EndSession(Request): ...


class Withdraw(Request):
    """Takes back this person's votes."""


class Shout(Request): ...


@dataclass(frozen=True)
class Acknowledge(Request):
    """Answers the oldest order that this person was given."""

    giver: int | None = None
    type: str | None = None
    """With these, a second tap does not answer the next order unseen."""


class Refresh(Request):
    """This person's name or preferences have changed."""


@dataclass(frozen=True)
class AddBot(Request):
    level: str
    bots: int | None = None
    """How many had been added when the page was drawn, so that a double tap adds one."""


@dataclass(frozen=True)
class Remove(Request):
    seat: int
    name: str
    """Seats move up in a waiting room, so the request says whom it meant."""
    who: int | None = None
    """Their id, since a namesake inherits the plain name along with the seat."""
    held: bool = False
    """The page offered only to free a held seat, which bars nobody and so asks nothing."""


@dataclass(frozen=True)
class HandBack(Request):
    seat: int
    to: int


@dataclass(frozen=True)
class Configure(Request):
    setup: Setup


@dataclass(frozen=True)
class OfferRematch(Request):
    session: int
    replaces: int | None = None
    """An earlier rematch, which is over."""


@dataclass(frozen=True)
class Say(Request):
    text: str


@dataclass(frozen=True)
class AddRule(Request):
    text: str


@dataclass(frozen=True)
class StrikeRule(Request):
    """It names the rule by its author and its words, so that a second tap strikes no other."""

    seat: int
    text: str


@dataclass(frozen=True)
class React(Request):
    emoji: str


@dataclass(frozen=True)
class Mute(Request):
    who: int
    on: bool


@dataclass(frozen=True)
class Bar(Request):
    """Removes a watcher or, turned off, lets back anyone who was removed."""

    who: int
    on: bool


@dataclass(frozen=True)
class Lock(Request):
    on: bool


@dataclass(frozen=True)
class WatchersChat(Request):
    on: bool


@dataclass(frozen=True)
class Connect:
    viewer: Viewer


@dataclass(frozen=True)
class Disconnect:
    viewer: Viewer


@dataclass(frozen=True)
class Pong:
    viewer: Viewer
    nonce: str
    unread_for: float = 0
    """The seconds between its arrival and the server’s getting round to it."""


@dataclass(frozen=True)
class Merge:
    source: int
    target: Person


@dataclass(frozen=True)
class Abandon:
    unattended_since: datetime


@dataclass(frozen=True)
class Shut:
    """One of the site's administrators ends the session."""


Command = Request | Connect | Disconnect | Pong | Merge | Abandon | Shut
