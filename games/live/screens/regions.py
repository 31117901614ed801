"""Renders a region as an out-of-band swap for htmx."""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.template import Context
from django.template.loader import get_template

_INDENTATION = re.compile(r"\s*\n\s*")


class Region(NamedTuple):
    id: str
    template: str
    """Under ``games/``. It finds the value in ``r``. Without a template, the value is the HTML."""
    value: Hashable
    """With none, the region is empty."""


def render(region: Region) -> str:
    _, template, value = region
    html = "" if value is None else _fill(template, value) if template else value
    return f'<div id="{region.id}" hx-swap-oob="patch">{html}</div>'


@lru_cache(maxsize=8192)
def _fill(template: str, value: Hashable) -> str:
    """Values that hold no name recur from table to table, so most moves render next to nothing."""
    # Localising numbers would take nearly half the time, and these are never large.
    html: str = _compiled(template).render(Context({"r": value}, use_l10n=False))
    return _INDENTATION.sub(" ", html).strip()


@cache
def _compiled(template: str) -> Any:
    wrapper: Any = get_template(f"games/{template}.html")
    return wrapper.template
