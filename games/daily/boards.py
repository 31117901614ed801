"""A day's results: everyone's places, and what they come to against everyone else's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.access.seals import closes_at, earliest_open_day
from games.daily.days import DEALS, SEAT
from games.daily.matchpoints import Share, share
from games.models import Attempt, DealSet, Placing
from games.rules.ranking import places_by


class Result(NamedTuple):
    """Of one deal."""

    number: int
    place: int | None
    """Nothing if it was not played in time."""
    share: Share


class Score(NamedTuple):
    results: tuple[Result, ...]
    share: Share
    percent: Fraction | None


class Row(NamedTuple):
    rank: int
    attempt: Attempt
    score: Score


def scores_on(deals: DealSet) -> dict[int, Score]:
    """By session, for the attempts that are over. A deal left unplayed loses to all who played."""
    places = _places(deals)
    fields = {n: Counter(each[n] for each in places.values() if n in each) for n in _numbers()}

    @cache
    def result(number: int, place: int | None) -> Result:
        if place is None:
            return Result(number, None, Share(most=fields[number].total()))
        return Result(number, place, share(place, (fields[number] - Counter([place])).elements()))

    @cache
    def score(*own: int | None) -> Score:
        results = tuple(map(result, _numbers(), own))
        in_all = sum((each.share for each in results), Share())
        return Score(results, in_all, in_all.percent)

    return {session: score(*map(own.get, _numbers())) for session, own in places.items()}


def _numbers() -> range:
    return range(1, DEALS + 1)


def _places(deals: DealSet) -> dict[int, dict[int, int]]:
    closes, attempts = closes_at(deals), deals.attempts.all()
    if timezone.now() < closes:
        attempts = attempts.filter(session__ended_at__isnull=False)
    placings = Placing.objects.filter(
        seat__session__in=attempts.values("session"),
        seat__number=SEAT,
        round__finished_at__lt=closes,
    )
    places: dict[int, dict[int, int]] = defaultdict(dict)
    for session, number, place in placings.values_list("seat__session", "round__number", "place"):
        places[session][number] = place
    return places


def ranked(attempts: Iterable[Attempt], scores: dict[int, Score]) -> list[Row]:
    """The best first. Equal percentages share a rank."""
    scored = {each: scores[each.session_id] for each in attempts if each.session_id in scores}
    ranks = places_by({each: -(score.percent or 0) for each, score in scored.items()})
    rows = (Row(ranks[each], each, score) for each, score in scored.items())
    return sorted(rows, key=lambda row: (row.rank, row.attempt.pk))


def streak_of(player: Player) -> int:
    """The days in a row on which they played every deal. A day breaks it only once it closes."""
    return _run_of(list(_days_completed(player.attempts.all())), earliest_open_day())


def _days_completed(attempts: QuerySet[Attempt]) -> Iterable[date]:
    last_deal = attempts.filter(session__rounds__number=DEALS).order_by("-deals__day")
    for day, finished_at in last_deal.values_list("deals__day", "session__rounds__finished_at"):
        if day and finished_at < closes_at(DealSet(day=day)):
            yield day


def _run_of(latest_first: Sequence[date], until: date) -> int:
    if not latest_first or latest_first[0] < until - timedelta(days=1):
        return 0
    return sum(day == latest_first[0] - timedelta(days=n) for n, day in enumerate(latest_first))
