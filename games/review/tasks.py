"""Celery's job for the reviews. It runs after each round, and on a schedule for any it missed."""

import logging
import threading
from typing import Any

from celery import shared_task

from games.models import Round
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
        owed = unreviewed(Round.objects.select_related("session")).order_by("-pk")
        done = [_try_to_review(finished) for finished in owed[:ROUNDS_AT_A_TIME]]
    finally:
        _reviewing.release()
    # This also finds a round that ended meanwhile, and whose own job found the lock taken.
    if any(done):
        review_rounds.delay()


def _try_to_review(finished: Round) -> bool:
    try:
        review_round(finished)
    except Exception:
        logger.exception("Round %s could not be reviewed", finished.pk)
        return False
    return True


def queue_reviews(**kwargs: Any) -> None:
    review_rounds.delay()
