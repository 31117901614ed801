"""Celery's job for the reviews. It runs after each round, and on a schedule for any it missed."""

import logging
import threading
from typing import Any

from celery import shared_task

from games.models import Round, RoundFailure
from games.review.reviewing import review_round, unreviewed

logger = logging.getLogger(__name__)

ROUNDS_AT_A_TIME = 10
_reviewing = threading.Lock()


@shared_task
def review_rounds() -> None:
    """The newest first, since someone may be waiting for it.

    Reviews take one thread of the worker at most, and a backlog goes to the back of the queue
    after each few rounds, so standings never wait behind them.
    """
    if not _reviewing.acquire(blocking=False):
        return
    try:
        waiting = unreviewed(Round.objects.select_related("session")).order_by("-pk")
        batch = list(waiting[:ROUNDS_AT_A_TIME])
        for finished in batch:
            _try_to_review(finished)
    finally:
        _reviewing.release()
    # This also finds a round that ended meanwhile, and whose own job found the lock taken.
    if batch:
        review_rounds.delay()


def _try_to_review(finished: Round) -> None:
    try:
        review_round(finished)
    except Exception:
        logger.exception("Round %s could not be reviewed", finished.pk)
        RoundFailure.objects.note(finished, RoundFailure.Job.REVIEW)


def queue_reviews(**kwargs: Any) -> None:
    review_rounds.delay()
