"""Celery's job for the daily deal. It runs when someone begins one, and on a schedule."""

import threading
from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.db import IntegrityError

from games.daily.days import today
from games.daily.par import set_par
from games.history.tasks import count_round_stats
from games.models import Attempt, DealSet, GameSession

_playing = threading.Lock()


@shared_task
def set_pars() -> None:
    """Only for days on which someone has played."""
    if not _playing.acquire(blocking=False):
        return
    try:
        done = Attempt.objects.filter(player=None).values("deals")
        for deals in DealSet.objects.exclude(day=None).exclude(pk__in=done):
            with suppress(IntegrityError):  # Another worker was quicker.
                count_round_stats(set_par(deals).session_id)
    finally:
        _playing.release()


@shared_task
def count_missed_stats() -> None:
    """Any other session has a result, whose filing counts a round whose own job was lost."""
    lately = GameSession.objects.filter(deals__day__gte=today() - timedelta(days=2))
    missed = lately.filter(rounds__placings__stats=None, rounds__isnull=False).distinct()
    count_round_stats(*missed.values_list("pk", flat=True))
