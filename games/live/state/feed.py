"""What a table says beside its regions: lines of its feed, and signals that last a moment."""

from collections.abc import Mapping
from typing import NamedTuple

from games.live.state.table import Table
from games.rules.events import Drink, Event
from games.rules.game import Game

LONGEST_CHAT = 200
REACTIONS = ("👏", "😂", "😱", "😤", "🔥", "🙏")


class FeedItem(NamedTuple):
    kind: str
    """``move``, ``news`` or ``chat``."""
    text: str
    speaker: str = ""
    person: int = 0


class Signal(NamedTuple):
    name: str
    text: str
    keys: Mapping[str, object]


def drink_word(table: Table) -> str:
    return "forfeit" if table.setup.family_friendly else "drink"


def told(game: Game, event: Event, by: str | None, table: Table) -> FeedItem:
    names = table.names
    if isinstance(event, Drink) and table.setup.family_friendly:
        deed = "takes" if event.seat == event.target else f"gives {names[event.target]}"
        return FeedItem("move", f"{names[event.seat]} {deed} a forfeit.")
    text = game.tell(event, names)
    return FeedItem("move", f"⏱ {text}" if by == "clock" else text)
