"""Keeping a weekly plan going.

The last night of a series is the pattern for the next. It never holds a change that was meant for
it alone, because ``hand_on`` gives it a successor first.
"""

from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.actions.locking import lock_league
from leagues.ledger.outdating import night_changed
from leagues.models import GameNight

WEEK = timedelta(weeks=1)
PLANNED_AHEAD = 4 * WEEK
PLAN = (
    *("day", "time", "game", "place", "call_link", "note"),
    *("counts_double", "same_deals", "seats_itself", "seating"),
)
"""The fields of a night that an organiser chooses."""


def due() -> QuerySet[GameNight]:
    """The last night of each weekly plan that has less than a month on the calendar."""
    soon = timezone.now() + PLANNED_AHEAD
    return GameNight.objects.filter(
        continues=True, starts_at__lt=soon, league__club__archived_at=None
    )


@transaction.atomic
def extend(night: GameNight) -> None:
    lock_league(night.league_id)
    while last := due().filter(series=night.series).first():
        _add_successor(last)


def hand_on(night: GameNight) -> None:
    """Call it before changing one night alone."""
    if night.weekly and not GameNight.objects.from_here_on(night).exclude(pk=night.pk).exists():
        _add_successor(night)


def _add_successor(last: GameNight) -> None:
    night = GameNight(
        league=last.league,
        series=last.series,
        uid=str(uuid4()),
        weekly=True,
        continues=last.continues,
        cancelled=not last.continues,
        **{field: getattr(last, field) for field in PLAN},
    )
    # The weeks in which a league was archived, or the server was off, had no night.
    while night.day == last.day or night.is_past:
        night.day += WEEK
        night.starts_at = night.start_by_the_clock()
    last.continues = False
    last.save(update_fields=["continues"])
    night.save()
    night_changed(night.league, night.day)
