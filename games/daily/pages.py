"""One day of the daily deal, as one reader may see it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.conf import settings
from django.db.models import Count, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from games.access.daily import attempts_shown_to
from games.access.seals import earliest_open_day, is_open_to
from games.daily.attempts import attempt_in_hand
from games.daily.boards import Result, Row, ranked, scores_on, streak_of
from games.daily.days import DEALS, today
from games.freshness.stamps import Stamp
from games.freshness.subjects import Facts, Subject
from games.models import Attempt, DealSet

ROWS_SHOWN = 50


@Subject
def daily(ordinals: Collection[int]) -> Facts:
    """By the day's ordinal: how many have finished, and whether it is over."""
    now = timezone.now()
    for ordinal in ordinals:
        yield ordinal, ordinal < now.toordinal(), ordinal < earliest_open_day().toordinal()
    days = Attempt.objects.filter(deals__day__in=map(date.fromordinal, ordinals))
    ended = days.exclude(session__ended_at=None).values_list("deals__day").annotate(Count("pk"))
    for day, count in ended.order_by("deals__day"):
        yield day.toordinal(), count


@dataclass(frozen=True)
class DailyPage:
    day: date
    reader: Player | None
    among: QuerySet[Player] | None = None
    """Whom its board lists, if not everyone."""

    @classmethod
    def of(
        cls, day: date | None, reader: Player | None, among: QuerySet[Player] | None = None
    ) -> "DailyPage":
        if not settings.DAILY_DEAL or (day and day > today()):
            raise Http404
        return cls(day or today(), reader, among)

    def stamp(self) -> Stamp:
        return Stamp(daily.version(self.day.toordinal()))

    @property
    def is_today(self) -> bool:
        return self.day == today()

    @property
    def ends_at(self) -> datetime:
        return DealSet(day=self.day).day_ends_at

    @cached_property
    def deals(self) -> DealSet | None:
        return DealSet.objects.filter(day=self.day).first()

    @cached_property
    def is_open(self) -> bool:
        """Whether the reader may see each deal's results, and the replays."""
        return self.deals is not None and is_open_to(self.deals, self.reader)

    @cached_property
    def in_hand(self) -> Attempt | None:
        """The attempt that the button leads to, if they have begun it."""
        return attempt_in_hand(self.reader) if self.reader else None

    @cached_property
    def rows(self) -> list[Row]:
        if self.deals is None:
            return []
        shown = attempts_shown_to(self.reader).filter(deals=self.deals).select_related("player")
        if self.among is not None:
            shown = shown.filter(player__in=self.among) | shown.filter(player=None)
        return ranked(shown, scores_on(self.deals))

    @property
    def board(self) -> list[Row]:
        """The best, and wherever they are, the reader and the expert."""
        kept = (None, self.reader)
        return [r for n, r in enumerate(self.rows) if n < ROWS_SHOWN or r.attempt.player in kept]

    @property
    def players(self) -> int:
        return sum(row.attempt.player_id is not None for row in self.rows)

    @cached_property
    def mine(self) -> Row | None:
        return self._row_of(self.reader) if self.reader else None

    @cached_property
    def par(self) -> Row | None:
        return self._row_of(None)

    def _row_of(self, player: Player | None) -> Row | None:
        return next((row for row in self.rows if row.attempt.player == player), None)

    @property
    def beside_par(self) -> list[tuple[Result, Result | None]]:
        """The reader's result on each deal, and the expert's."""
        if not (self.mine and self.is_open):
            return []
        par = self.par.score.results if self.par else [None] * DEALS
        return list(zip(self.mine.score.results, par, strict=True))

    @property
    def signs(self) -> str:
        """For the line to share. They tell neither a card nor a place."""
        return "".join(_sign(mine, par) for mine, par in self.beside_par if par)

    @cached_property
    def streak(self) -> int:
        return streak_of(self.reader) if self.reader else 0

    @cached_property
    def day_before(self) -> date | None:
        """The nearest that was played."""
        earlier = DealSet.objects.filter(day__lt=self.day).order_by("day").last()
        return earlier.day if earlier else None

    @cached_property
    def day_after(self) -> date | None:
        if self.is_today:
            return None
        later = DealSet.objects.filter(day__gt=self.day).order_by("day").first()
        return later.day if later else today()


def _sign(mine: Result, par: Result) -> str:
    if mine.place == par.place:
        return "="
    return "▲" if mine.place and par.place and mine.place < par.place else "▼"
