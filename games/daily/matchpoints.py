"""Scoring as duplicate bridge does: against those who held the same cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Share:
    points: Fraction = Fraction()
    most: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.points + other.points, self.most + other.most)

    @property
    def percent(self) -> Fraction | None:
        """Nothing, with nobody to compare with."""
        return 100 * self.points / self.most if self.most else None


def share(mine: int | Fraction, others: Iterable[int | Fraction]) -> Share:
    """A point for each result that this one beats, and half for a tie. The lower is the better."""
    others = list(others)
    beaten, tied = sum(mine < other for other in others), others.count(mine)
    return Share(beaten + Fraction(tied, 2), len(others))
