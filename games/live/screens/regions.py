"""Renders a region as an out-of-band swap for htmx."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.template import Context
from django.template.loader import get_template


class Region(NamedTuple):
    id: str
    template: str | Callable[[Any], str]
    """Under ``games/``, where it finds the value in ``r``. A function stands in for a template
    where the value hardly ever recurs."""
    value: Hashable
    """With none, the region is empty."""


def render(region: Region) -> str:
    slot, template, value = region
    html = ""
    if value is not None:
        html = fill(template, value) if isinstance(template, str) else template(value)
    return f'<div id="{slot}" hx-swap-oob="patch">{html}</div>'


@lru_cache(maxsize=8192)
def fill(template: str, value: Hashable) -> str:
    """Values that hold no name recur from table to table, so most moves render next to nothing."""
    # Localising numbers would take nearly half the time, and these are never large.
    html: str = _compiled(template).render(Context({"r": value}, use_l10n=False))
    return " ".join(filter(None, map(str.strip, html.split("\n"))))


@cache
def _compiled(template: str) -> Any:
    wrapper: Any = get_template(f"games/{template}.html")
    return wrapper.template
