"""What a place is worth, and how much of that a season keeps."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from datetime import date, timedelta
from fractions import Fraction
from typing import TypeVar

Who = TypeVar("Who")

MOST_POINTS = 10
USUAL_CAP = 3


def points_for(places: Mapping[Who, int]) -> dict[Who, Fraction]:
    """Ten points, shared by the opponents beaten; a tie is half of one. Needs two players."""
    sharing, below, worth = Counter(places.values()), len(places), {}
    for place in sorted(sharing):
        below -= sharing[place]
        halves = 2 * below + sharing[place] - 1
        worth[place] = Fraction(MOST_POINTS * halves, 2 * (len(places) - 1))
    return {who: worth[place] for who, place in places.items()}


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def over_the_cap(week: Mapping[Who, Fraction], cap: int | None) -> list[Who]:
    """Those of a week's results, given in order of play, that a total leaves out.

    Of equal results the earliest is kept, so that one which adds nothing displaces nothing.
    """
    return [] if cap is None else sorted(week, key=week.__getitem__, reverse=True)[cap:]


class WeeklyCap:
    """Keeps each player's best few results in each game and week of one season."""

    def __init__(self, cap: int | None) -> None:
        self._cap = cap
        self._best: dict[Hashable, list[Fraction]] = defaultdict(list)

    def gain(self, who: Hashable, game: str, day: date, points: Fraction) -> Fraction:
        """What a result adds to the total: once the week is full, its lead over the worst."""
        if self._cap is None:
            return points
        best = self._best[who, game, monday_of(day)]
        best.append(points)
        if len(best) <= self._cap:
            return points
        best.remove(dropped := min(best))
        return points - dropped
