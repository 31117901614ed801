"""Celery's jobs for the history."""

from time import sleep, thread_time
from typing import Any

from celery import shared_task

from games.history.stats import count_round, uncounted
from games.models import Round

ROUNDS_WITHOUT_REST, TIMES_AS_LONG_AT_REST = 10, 4


@shared_task
def count_round_stats(*session_ids: int) -> None:
    """A backlog comes of a busy server, so it takes at most a fifth of a core from the tables."""
    for number, finished in enumerate(uncounted(Round.objects.filter(session__in=session_ids))):
        began = thread_time()
        count_round(finished)
        if number >= ROUNDS_WITHOUT_REST:
            sleep(TIMES_AS_LONG_AT_REST * (thread_time() - began))


def queue_round_stats(session_ids: list[int], **kwargs: Any) -> None:
    """If this is lost, a session's next round or its result counts the round instead."""
    count_round_stats.delay(*session_ids)
