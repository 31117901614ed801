"""From a session's rounds to its places. Plain Python."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

Who = TypeVar("Who")


class Showing(NamedTuple):
    """How one seat did in one round."""

    place: int
    score: int | None = None
    stood_in: bool = False


Rounds = Sequence[Mapping[int, Showing]]
"""For each round, the seats that played it."""


def places_by(figures: Mapping[Who, Any]) -> dict[Who, int]:
    """The lowest figure is first, and equal figures share a place: 1, 2, 2, 4."""
    first: dict[Any, int] = {}
    for place, figure in enumerate(sorted(figures.values()), 1):
        first.setdefault(figure, place)
    return {who: first[figure] for who, figure in figures.items()}


def is_scored(rounds: Rounds) -> bool:
    return any(showing.score is not None for played in rounds for showing in played.values())


def totals(rounds: Rounds) -> dict[int, int]:
    sums: dict[int, int] = defaultdict(int)
    for played in rounds:
        for seat, showing in played.items():
            sums[seat] += showing.score or 0
    return dict(sums)


def mean_shares(rounds: Rounds) -> dict[int, Fraction]:
    """For each seat, the mean over its rounds of the share of opponents that it beat."""
    shares: dict[int, list[Fraction]] = {seat: [] for played in rounds for seat in played}
    for played in (played for played in rounds if len(played) > 1):
        for seat, mine in played.items():
            beaten = sum(other.place > mine.place for other in played.values())
            shares[seat].append(Fraction(beaten, len(played) - 1))
    return {seat: Fraction(sum(each), len(each) or 1) for seat, each in shares.items()}


def session_places(rounds: Rounds) -> dict[int, int]:
    """By total where rounds have scores, lowest first; otherwise by mean share, highest first."""
    if is_scored(rounds):
        return places_by(totals(rounds))
    return places_by({seat: -share for seat, share in mean_shares(rounds).items()})


def with_last(places: Mapping[int, int], seats: Container[int]) -> dict[int, int]:
    """The same order, but with these seats below all the others."""
    return places_by({seat: (seat in seats, place) for seat, place in places.items()})
