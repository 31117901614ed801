"""What a table says beside its regions: lines of its feed, and signals that last a moment."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple

from games.live.table import Table
from games.rules.events import Drink, Event
from games.rules.game import Game

LONGEST_CHAT = 200
REACTIONS = ("👏", "😂", "😱", "😤", "🔥", "🙏")


class Line(NamedTuple):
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


def told(game: Game, event: Event, by: str | None, table: Table) -> Line:
    names = table.names
    if isinstance(event, Drink) and table.setup.family_friendly:
        deed = "takes" if event.seat == event.target else f"gives {names[event.target]}"
        return Line("move", f"{names[event.seat]} {deed} a forfeit.")
    text = game.tell(event, names)
    return Line("move", f"⏱ {text}" if by == "clock" else text)


def feed_html(lines: Iterable[Line], *, whole: bool = False) -> str:
    items = "".join(
        f'<li class="chat" data-person="{line.person}"><bdi>{escape(line.speaker)}</bdi> '
        f'<span dir="auto">{escape(line.text)}</span></li>'
        if line.speaker
        else f'<li class="{line.kind}">{escape(line.text)}</li>'
        for line in lines
    )
    return f'<ol id="feed" hx-swap-oob="{"innerHTML" if whole else "beforeend"}">{items}</ol>'


def signals_html(signals: Iterable[Signal]) -> str:
    items = ""
    for signal in signals:
        keys = "".join(f' data-{key}="{escape(str(value))}"' for key, value in signal.keys.items())
        items += f'<i data-signal="{signal.name}"{keys}>{escape(signal.text)}</i>'
    return f'<div id="signals" hx-swap-oob="beforeend">{items}</div>'
