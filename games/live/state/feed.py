"""What a table says beside its regions: items of its feed, and signals that last a moment."""

from collections.abc import Mapping
from typing import NamedTuple

from games.live.state.table import Table
from games.rules.events import Drink, Event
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
    if isinstance(event, Drink) and table.setup.family_friendly:
        name, other = table.names[event.seat], table.names[event.target]
        if event.seat == event.target:
            return FeedItem("move", Message("{name} takes a forfeit.", name=name))
        return FeedItem("move", Message("{name} gives {other} a forfeit.", name=name, other=other))
    move = game.tell(event, table.names)
    return FeedItem("move", Message("⏱ {move}", move=move) if by == "clock" else move)
