"""Reads the figures for a span of dates, at a cost that no length of history changes."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from leagues.models import Tally
from leagues.scoring.totals import Totals

DAY = timedelta(days=1)


class Span(NamedTuple):
    """Both days are included."""

    first: date = date.min + DAY
    last: date = date.max


def tallies_on(day: date, **whose: Any) -> QuerySet[Tally]:
    """The latest tally by the end of that day, of each ledger and player that ``whose`` picks."""
    own = Tally.objects.filter(ledger=OuterRef("ledger"), player=OuterRef("player"), day__lte=day)
    latest = Subquery(own.order_by("-day").values("pk")[:1])
    firsts = Tally.objects.filter(number=1, **whose)
    return Tally.objects.filter(pk__in=firsts.annotate(latest=latest).values("latest"))


@dataclass(frozen=True)
class Stretch:
    """One player's tallies in one ledger, on either side of a span."""

    before: Tally | None
    after: Tally

    def totals(self, game: str = "") -> Totals:
        after = self.after.totals(game)
        return after - self.before.totals(game) if self.before else after

    def sample(self, most: int) -> list[int]:
        """The numbers of some tallies spread evenly over the span, its last included."""
        first, last = self.before.number + 1 if self.before else 1, self.after.number
        return sorted({first + (last - first) * step // (most - 1) for step in range(most)})


def stretches(span: Span, *, details: bool = True, **whose: Any) -> list[Stretch]:
    """One for each ledger and player with a session in the span."""
    unread = ["changes"] if details else ["changes", "details"]
    before = tallies_on(span.first - DAY, **whose).defer(*unread)
    earlier = {(tally.ledger_id, tally.player_id): tally for tally in before}
    return [
        Stretch(earlier.get((tally.ledger_id, tally.player_id)), tally)
        for tally in tallies_on(span.last, **whose).defer(*unread).order_by("pk")
        if tally.day >= span.first
    ]
