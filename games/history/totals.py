"""What a session's rounds add up to, without reading them all.

The database does the sums of ``games.rules.ranking``, and those of a long session are cached.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Sum

from games.models import GameSession, Placing, ScoreSheet
from games.rules.ranking import places_by

CACHED_EVERY = 100
"""Each whole block of this many rounds is added up once, whichever page first needs it."""
CACHED_FOR_SECONDS = 7 * 24 * 3600


class Subtotal(NamedTuple):
    """Of the rounds in one block that one seat played against one number of opponents."""

    block: int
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
    blocks = number // CACHED_EVERY
    subtotals = _cached_subtotals(session, blocks) if blocks else []
    subtotals += _subtotals(session, blocks * CACHED_EVERY + 1, number)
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


def _cached_subtotals(session: GameSession, blocks: int) -> list[Subtotal]:
    # After a backup is restored, another session may be given the same key.
    identity = f"{session.pk}:{session.created_at.timestamp()}"
    key = f"blocks:{identity}:{sheet_version(session)}"
    known, rows = cache.get(key, (0, []))
    if known < blocks:
        rows += map(tuple, _subtotals(session, known * CACHED_EVERY + 1, blocks * CACHED_EVERY))
        cache.set(key, (blocks, rows), CACHED_FOR_SECONDS)
    return [each for each in map(Subtotal._make, rows) if each.block < blocks]


def _subtotals(session: GameSession, first: int, last: int) -> list[Subtotal]:
    placings = Placing.objects.filter(round__session=session, round__number__range=(first, last))
    same_round = Placing.objects.filter(round=OuterRef("round"))
    rows = (
        placings.annotate(block=(F("round__number") - 1) / CACHED_EVERY, players=_count(same_round))
        .values_list("block", "seat__number", "players")
        .annotate(
            rounds=Count("*"),
            beaten=Sum(_count(same_round.filter(place__gt=OuterRef("place"))), default=0),
            total=Sum("score"),
        )
        .order_by()
    )
    return [Subtotal(block, seat, players - 1, *sums) for block, seat, players, *sums in rows]


def _count(placings: QuerySet[Placing]) -> Subquery:
    return Subquery(placings.order_by().values("round").annotate(count=Count("*")).values("count"))
