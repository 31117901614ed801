"""Figures are drawn once for each version, and shared by all who may see them.

What belongs to one reader is added afterwards, by markup that no user's text can imitate, since
that text is escaped.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.cache import caches
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import Player
from games.freshness.subjects import digest_of

READERS_OWN = SafeString("<!-- the reader’s own -->")

Drawing = TypeVar("Drawing")


def drawn_once(draw: Callable[[], Drawing], *drawn_from: object) -> Drawing:
    """``drawn_from`` is all that the drawing depends on, beside the language."""
    key = digest_of(get_language(), drawn_from)
    return cast(Drawing, caches["drawings"].get_or_set(key, draw))


def for_anyone(template: str, context: dict[str, Any], request: HttpRequest) -> SafeString:
    """Drawn from the request's address alone, so that nothing of its reader's can get in.

    The template may leave a place for that with ``{{ readers_own }}``.
    """
    bare = HttpRequest()
    bare.path, bare.GET, bare.resolver_match = request.path, request.GET, request.resolver_match
    bare.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "")
    return render_to_string(template, context | {"readers_own": READERS_OWN}, bare)


def for_reader(shared: str, reader: Player | None, own: str = "") -> SafeString:
    """Fills the place that was left for them, and marks their row and column in any table."""
    html = shared.replace(READERS_OWN, own)
    if reader:
        row = f'<tr data-player="{reader.pk}"'
        html = html.replace(row, f'{row} class="mine"').replace(row, f'{row} id="mine"', 1)
        column = f'<col data-player="{reader.pk}"'
        html = html.replace(column, f'{column} class="mine"')
    return SafeString(html)
