"""Lets an open page ask, cheaply and often, whether it has anything new to show.

The page carries a stamp of what it was drawn from, and ``history/fresh.html`` sends that back.
"""

from hashlib import blake2s

from django.http import HttpRequest, HttpResponse

HEADER = "Seen-Stamp"


def stamp_of(*facts: object) -> str:
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def unchanged(request: HttpRequest, stamp: str) -> HttpResponse | None:
    """The answer that tells htmx to leave the page alone, if the page has this stamp."""
    if request.headers.get(HEADER) != stamp:
        return None
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
