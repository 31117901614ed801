"""How thick a pile looks, which is all that a table shows of its size unless it shows numbers."""

from math import exp

from games.rules.messages import Message

THICKEST = 40
"""In the units of a card's drawing, which is 140 high."""
THICKNESSES = (
    Message("very thin pile"),
    Message("thin pile"),
    Message("middling pile"),
    Message("thick pile"),
    Message("very thick pile"),
)


def edges_of(size: int) -> tuple[int, ...]:
    """How far below the top card each visible edge lies, the lowest first."""
    # Each card adds a little less, so that the largest pile still fits its place.
    return tuple(range(round(THICKEST * (1 - exp((1 - size) / 18))), 0, -4))


def thickness_of(edges: tuple[int, ...]) -> Message:
    """For those who cannot see it."""
    return THICKNESSES[min(len(edges) // 2, len(THICKNESSES) - 1)]
