"""Counts what each seat did in a finished round, by replaying it."""

import logging

from django.db import DatabaseError
from django.db.models import QuerySet

from games.history.records import play_through
from games.models import Round, RoundFailure, RoundStats
from games.models.sessions import LESSONS
from games.registry import SPECS

logger = logging.getLogger(__name__)

_FIGURES = [field.name for field in RoundStats._meta.fields if not field.primary_key]


def uncounted(rounds: QuerySet[Round]) -> QuerySet[Round]:
    counted = rounds.exclude(session__purpose__in=LESSONS)
    return counted.filter(last_event__isnull=False, placings__stats=None).distinct()


def is_damaged(finished: Round) -> bool:
    """Whether its events could not be played through to count it."""
    failures = finished.failures.filter(job=RoundFailure.Job.STATS, round__placings__stats=None)
    return failures.exists()


def count_round(finished: Round) -> None:
    """A finished round never changes, so counting it again writes the same figures.

    A game without stats gets blank rows. They say that the round replays, and end the wait for it.
    """
    count = SPECS[finished.session.game].history.count_stats
    placings = list(finished.placings.select_related("seat"))
    bots = {placing.seat.number for placing in placings if placing.seat.bot}
    try:
        played = play_through(finished)
        figures = count(played, bots) if count else {each.seat.number: {} for each in placings}
        rows = [RoundStats(placing=placing, **figures[placing.seat.number]) for placing in placings]
    except DatabaseError:
        raise
    except Exception:
        # Its placings still stand, and one damaged round must not hold up every result after it.
        logger.exception(
            "Round %s of session %s does not replay.", finished.number, finished.session_id
        )
        RoundFailure.objects.note(finished, RoundFailure.Job.STATS)
        return
    RoundStats.objects.bulk_create(
        rows, update_conflicts=True, update_fields=_FIGURES, unique_fields=["placing"]
    )
