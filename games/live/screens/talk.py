"""What the chat's panel must know: whether its viewer may speak, and whom they may silence."""

from typing import NamedTuple

from games.access.people import Person
from games.access.tables import why_not_talk
from games.live.screens.regions import Region
from games.live.screens.scene import Overview
from games.rules.messages import Message


class Voice(NamedTuple):
    silence: Message | None
    """Why they may not speak."""
    hosts: bool = False
    muted: tuple[int, ...] = ()
    seated: tuple[int, ...] = ()
    """Those who cannot be removed as a watcher is. Only a host is told of these, or the muted."""


def voice(overview: Overview, person: Person) -> Region:
    table = overview.table
    value = Voice(why_not_talk(person, table))
    if overview.hosts(person):
        seated = () if table.ended_at else tuple(table.people)
        value = value._replace(hosts=True, muted=tuple(sorted(table.muted)), seated=seated)
    return Region("voice", "games/talk.html#voice", value)
