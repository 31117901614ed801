"""The feed and the signals, as HTML. Templates would cost more than the rest of a move."""

from collections.abc import Iterable
from html import escape

from accounts.templatetags.avatars import portrait
from games.live.screens.transcript import Line
from games.live.state.feed import Signal
from games.rules.messages import Message
from games.words import in_words

_WATCHING = Message("watching")


def feed_html(lines: Iterable[Line], language: str, *, whole: bool = False) -> str:
    html = "".join([_line_html(line, language) for line in lines])
    return f'<ol id="feed" hx-swap-oob="{"innerHTML" if whole else "beforeend"}">{html}</ol>'


def _line_html(line: Line, language: str) -> str:
    number, item, speaker = line
    if speaker is None:
        return f'<li class="{item.kind}">{escape(in_words(item.text, language))}</li>'
    reaction = " data-reaction" if item.kind == "reaction" else ""
    mark = f"<small>{escape(in_words(_WATCHING, language))}</small> " if item.watching else ""
    return (
        f'<li class="chat" data-person="{item.person}" data-line="{number}"{reaction}>'
        f"{portrait(speaker.avatar)}<bdi>{escape(in_words(speaker.name, language))}</bdi> {mark}"
        f'<span dir="auto">{escape(item.text)}</span></li>'
    )


def signals_html(signals: Iterable[Signal], language: str | None = None) -> str:
    html = ""
    for name, text, keys in signals:
        data = "".join(f' data-{key}="{escape(str(value))}"' for key, value in keys.items())
        html += f'<i data-signal="{name}"{data}>{escape(in_words(text, language))}</i>'
    return f'<div id="signals" hx-swap-oob="beforeend">{html}</div>'
