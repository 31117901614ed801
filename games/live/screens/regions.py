"""Renders a region as an out-of-band swap for htmx."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.template import Context, Engine, Template
from django.utils import translation

_BLOCK = "div|p|ul|ol|li|section|h2|table|thead|tbody|tr|th|td|svg|rect"
# Beside a block, or at the inside edge of a button, a break would show as nothing. Each pattern
# begins with a fixed character, which makes the two far quicker than one.
_BREAK_BEFORE = re.compile(rf"\n(?=</?(?:{_BLOCK})\b|</button>)")
_BREAK_AFTER = re.compile(rf"(<(?:/?(?:{_BLOCK})|button)\b[^>]*>)\n")


class Region(NamedTuple):
    id: str
    template: str | Callable[[Any, str], str]
    """A function of the value and the language stands in where the value hardly ever recurs."""
    value: Any
    """Immutable, and in no language. A template gets a named tuple's fields. None is empty."""


def render(region: Region, language: str) -> str:
    slot, template, value = region
    if value is None:
        html = ""
    elif isinstance(template, str):
        html = fill(template, value, language)
    else:
        html = template(value, language)
    return f'<div id="{slot}" hx-swap-oob="patch">{html}</div>'


@lru_cache(maxsize=8192)
def fill(template: str, value: NamedTuple, language: str) -> str:
    """Values that hold no name recur from table to table, so most moves render next to nothing."""
    # Localising numbers would take nearly half the time, and these are never large.
    context = Context(value._asdict(), use_l10n=False)
    with translation.override(language):
        return without_layout(_compiled(template).render(context))


def without_layout(html: str) -> str:
    """A template's indentation is for its readers, and would be sent with every move."""
    lines = "\n".join(filter(None, map(str.strip, html.split("\n"))))
    # A ">" in text is escaped, so one that follows a gap can only be the end of a tag.
    lines = lines.replace("\n>", ">").replace(" >", ">").replace(" />", "/>")
    return _BREAK_AFTER.sub(itemgetter(1), _BREAK_BEFORE.sub("", lines)).replace("\n", " ")


@cache
def _compiled(template: str) -> Template:
    return Engine.get_default().get_template(template)
