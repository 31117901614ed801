"""What two processes send each other about one table. Viewers and replies go by number."""

from dataclasses import dataclass

from games.access.people import Person
from games.live.commands import Command
from games.live.state.viewer import CloseCode
from games.rules.errors import Refused

# Either way


@dataclass
class Heartbeat: ...


@dataclass
class CloseLink: ...


# To the process that runs the table


@dataclass
class OpenLink:
    session_id: int


@dataclass
class AddViewer:
    viewer: int
    person: Person | None
    language: str


@dataclass
class RemoveViewer:
    viewer: int


@dataclass
class ViewerPong:
    viewer: int
    nonce: str
    unread_for: float


@dataclass
class PostCommand:
    command: Command
    sender: int | None
    reply: int | None


# From it


@dataclass
class SettleReply:
    reply: int
    refusal: Refused | None


@dataclass
class SendFrame:
    viewer: int
    html: str


@dataclass
class CloseViewer:
    viewer: int
    code: CloseCode


ToRunner = OpenLink | AddViewer | RemoveViewer | ViewerPong | PostCommand
FromRunner = SettleReply | SendFrame | CloseViewer
Payload = Heartbeat | CloseLink | ToRunner | FromRunner


@dataclass
class Packet:
    link: str
    sender: str
    number: int
    """Counts this side's packets on the link, so that the other notices a lost one."""
    payload: Payload
