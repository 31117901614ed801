"""Whose doing an event was, and how long it took."""

from collections.abc import Collection

from games.rules.fields import Json


def is_own(event: Json, bots: Collection[int]) -> bool:
    """What the clock or a stand-in did says nothing about the person whose seat it is."""
    return event.get("by") is None or (event["by"] == "bot" and event["seat"] in bots)


def between(earlier: Json, later: Json) -> int:
    """In milliseconds."""
    return max(0, int(later.get("at", 0) - earlier.get("at", 0)))
