"""Celery's jobs for the upkeep of the server."""

from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db import connection
from filelock import FileLock

from config.backups import keeping
from config.celery import app
from config.server import broker
from config.status import backlog, notes
from games.pacing import Pacer


@shared_task
def record_heartbeat() -> None:
    """Shows that a job can get all the way from the schedule, through the queue, to a thread."""
    notes.record_heartbeat()


@shared_task
def watch_backlog() -> None:
    backlog.note_heads()


@shared_task
def delete_delivered_messages() -> None:
    if not settings.REDIS_URL:
        broker.delete_delivered(app)


@shared_task
def back_up_daily() -> None:
    """It looks often, because a laptop that hosts one evening a week is never up for a day."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "backup.lock"):
            if not keeping.has_one_since("daily", timedelta(days=1)):
                keeping.keep_backup("daily", Pacer())
