"""Splits a game night into tables."""

from collections.abc import Sequence
from typing import TypeVar

Who = TypeVar("Who")

BEST_SIZE = 6


def split(players: Sequence[Who], fewest: int, most: int) -> list[Sequence[Who]]:
    """Tables of legal sizes that differ by one at most, filled in order; none if none can be."""
    total = len(players)
    counts = [n for n in range(1, total + 1) if n * fewest <= total <= n * most]
    if not counts:
        return []
    count = min(counts, key=lambda n: abs(total / n - BEST_SIZE))
    return [players[n * total // count : (n + 1) * total // count] for n in range(count)]
