"""Celery's jobs for the history."""

from typing import Any

from celery import shared_task

from games.history.stats import count_round, uncounted
from games.models import Round
from games.pacing import Pacer


@shared_task
def count_round_stats(*session_ids: int) -> None:
    pacer = Pacer()
    for finished in uncounted(Round.objects.filter(session__in=session_ids)):
        pacer.rest()
        count_round(finished)


def queue_round_stats(session_ids: list[int], **kwargs: Any) -> None:
    """If this is lost, a session's next round or its result counts the round instead."""
    count_round_stats.delay(*session_ids)
