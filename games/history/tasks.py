"""Celery's jobs for the history."""

from typing import Any

from celery import shared_task
from django.db import transaction

from games.history.stats import count_round, uncounted
from games.models import Round


@shared_task
def count_round_stats(session_id: int) -> None:
    for finished in uncounted(Round.objects.filter(session=session_id)):
        count_round(finished)


def queue_round_stats(session_id: int, **kwargs: Any) -> None:
    """If this is lost, the session's next round or its result counts the round instead."""
    transaction.on_commit(lambda: count_round_stats.delay(session_id), robust=True)
