"""The feed and the signals, as HTML. Templates would cost more than the rest of a move."""

from collections.abc import Iterable
from html import escape

from games.live.state.feed import FeedItem, Signal


def feed_html(lines: Iterable[FeedItem], *, whole: bool = False) -> str:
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
