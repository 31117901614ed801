"""Celery's jobs for the tables. Game clocks never come through here."""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.deletion import clear_guests
from accounts.repeats import clear_receipts
from games.access.seals import earliest_open_day
from games.deletion import delete_unplayed_tables
from games.live import door
from games.live.commands import Abandon
from games.models import GameSession
from games.models.sessions import SessionQuerySet
from games.rules.errors import Refused
from games.television.ending import clear_pairings

logger = logging.getLogger(__name__)

ABANDONED_AFTER = timedelta(hours=12)
CLEARED_AFTER = timedelta(days=30)


def forgotten_tables(unattended_since: datetime) -> SessionQuerySet:
    """A daily deal that was begun at breakfast can still be finished at night."""
    unattended = GameSession.objects.open().filter(attended_at__lte=unattended_since)
    return unattended.exclude(deals__day__gte=earliest_open_day())


@shared_task
def end_abandoned_tables() -> None:
    since = timezone.now() - ABANDONED_AFTER
    for session_id in list(forgotten_tables(since).values_list("pk", flat=True)):
        try:
            door.send_sync(session_id, Abandon(since))
        except Refused as refusal:
            logger.warning("Table %s could not be ended yet: %s", session_id, refusal)


@shared_task
def clear_away() -> None:
    """Tables that were never played go first, as they may be all that a guest has."""
    long_ago = timezone.now() - CLEARED_AFTER
    delete_unplayed_tables(long_ago)
    clear_pairings(long_ago)
    clear_guests(long_ago)
    clear_receipts()
    call_command("clearsessions")
