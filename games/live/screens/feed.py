"""The feed and the signals, as HTML. Templates would cost more than the rest of a move."""

from collections.abc import Iterable
from html import escape

from games.live.state.feed import FeedItem, Signal
from games.words import in_words


def feed_html(items: Iterable[FeedItem], language: str, *, whole: bool = False) -> str:
    html = "".join(
        f'<li class="chat" data-person="{item.person}"><bdi>{escape(item.speaker)}</bdi> '
        f'<span dir="auto">{escape(item.text)}</span></li>'
        if item.speaker
        else f'<li class="{item.kind}">{escape(in_words(item.text, language))}</li>'
        for item in items
    )
    return f'<ol id="feed" hx-swap-oob="{"innerHTML" if whole else "beforeend"}">{html}</ol>'


def signals_html(signals: Iterable[Signal], language: str | None = None) -> str:
    html = ""
    for name, text, keys in signals:
        data = "".join(f' data-{key}="{escape(str(value))}"' for key, value in keys.items())
        html += f'<i data-signal="{name}"{data}>{escape(in_words(text, language))}</i>'
    return f'<div id="signals" hx-swap-oob="beforeend">{html}</div>'
