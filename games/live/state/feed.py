"""What a table says beside its regions: items of its feed, and signals that last a moment."""

from collections.abc import Mapping
from typing import NamedTuple

from games.live.state.table import Table
from games.rules.events import Event
from games.rules.game import Game
from games.rules.messages import Message

LONGEST_CHAT = 200
REACTIONS = ("👏", "😂", "😱", "😤", "🔥", "🙏")


class FeedItem(NamedTuple):
    kind: str
    """``move``, ``news``, ``chat`` or ``reaction``."""
    text: str
    """A ``Message``, unless somebody typed it."""
    person: int = 0
    """Who said it. They are named when it is shown, since names change."""
    watching: bool = False


class Signal(NamedTuple):
    name: str
    text: str
    keys: Mapping[str, object]


def told(game: Game, event: Event, by: str | None, table: Table) -> FeedItem:
    tell = game.tell_gently if table.setup.family_friendly else game.tell
    move = tell(event, table.names)
    return FeedItem("move", Message("⏱ {move}", move=move) if by == "clock" else move)
