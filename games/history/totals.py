"""What a session's rounds add up to, without reading them all.

The database does the sums of ``games.rules.ranking``, and those of a long session are cached.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from games.models import GameSession, Placing, ScoreSheet
from games.rules.ranking import places_by

CACHED_EVERY = 100
"""The totals are cached up to a multiple of this many rounds, so few new rounds outdate them."""
CACHED_FOR_SECONDS = 7 * 24 * 3600


class Subtotal(NamedTuple):
    """Of the rounds that one seat played against one number of opponents."""

    seat: int
    opponents: int
    rounds: int
    beaten: int
    score: int | None


class SessionTotals(NamedTuple):
    """By seat number."""

    scores: Mapping[int, int]
    """There are none if the game has no scores."""
    shares: Mapping[int, Fraction]
    """The mean share of opponents beaten."""

    def places(self) -> dict[int, int]:
        return places_by(self.scores or {seat: -share for seat, share in self.shares.items()})


def sheet_version(session: GameSession) -> int | None:
    """Only rounds that were scored by hand can change once they are finished."""
    if session.source != GameSession.Source.SCORED:
        return None
    return ScoreSheet.objects.filter(pk=session.pk).values_list("version", flat=True).first()


def totals_after(session: GameSession, number: int) -> SessionTotals:
    """Of the rounds up to the finished one of this number."""
    cached = number - number % CACHED_EVERY
    subtotals = _cached_subtotals(session, cached) if cached else []
    subtotals += _subtotals(session, cached + 1, number)
    scores, rounds = defaultdict[int, int](int), defaultdict[int, int](int)
    shares = defaultdict[int, Fraction](Fraction)
    for each in subtotals:
        scores[each.seat] += each.score or 0
        if each.opponents:
            rounds[each.seat] += each.rounds
            shares[each.seat] += Fraction(each.beaten, each.opponents)
    is_scored = any(each.score is not None for each in subtotals)
    means = {seat: shares[seat] / (rounds[seat] or 1) for seat in scores}
    return SessionTotals(dict(scores) if is_scored else {}, means)


def _cached_subtotals(session: GameSession, last: int) -> list[Subtotal]:
    # After a backup is restored, another session may be given the same key.
    identity = f"{session.pk}:{session.created_at.timestamp()}"
    key = f"subtotals:{identity}:{sheet_version(session)}:{last}"
    if (rows := cache.get(key)) is None:
        rows = [tuple(each) for each in _subtotals(session, 1, last)]
        cache.set(key, rows, CACHED_FOR_SECONDS)
    return [Subtotal(*row) for row in rows]


def _subtotals(session: GameSession, first: int, last: int) -> list[Subtotal]:
    placings = Placing.objects.filter(round__session=session, round__number__range=(first, last))
    same_round = Placing.objects.filter(round=OuterRef("round"))
    rows = (
        placings.annotate(players=_count(same_round))
        .values_list("seat__number", "players")
        .annotate(
            rounds=Count("*"),
            beaten=Sum(_count(same_round.filter(place__gt=OuterRef("place"))), default=0),
            total=Sum("score"),
        )
        .order_by()
    )
    return [Subtotal(seat, players - 1, *sums) for seat, players, *sums in rows]


def _count(placings: QuerySet[Placing]) -> Subquery:
    return Subquery(placings.order_by().values("round").annotate(count=Count("*")).values("count"))
