"""Renders a region as an out-of-band swap for htmx."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from django.template import Context
from django.template.loader import get_template

_INDENTATION = re.compile(r"\s*\n\s*")


class Region(NamedTuple):
    id: str
    template: str
    """Under ``games/``. It finds the value in ``r``; with no value, the region is empty."""
    value: Hashable


@lru_cache(maxsize=16_384, typed=True)
def render(region: Region) -> str:
    html = ""
    if region.value is not None:
        wrapper: Any = get_template(f"games/{region.template}.html")
        # Localising numbers would take nearly half the time, and these are never large.
        html = wrapper.template.render(Context({"r": region.value}, use_l10n=False))
    return f'<div id="{region.id}" hx-swap-oob="patch">{_INDENTATION.sub(" ", html).strip()}</div>'
