"""Upkeep of the default deployment."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db import connection
from filelock import FileLock

from config.backups import keeping


@shared_task
def delete_delivered_messages() -> None:
    """Celery's SQLAlchemy broker only hides a message that it has delivered."""
    if settings.BROKER_FILE.exists():
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=20)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")


@shared_task
def back_up_daily() -> None:
    """It looks often, because a laptop that hosts one evening a week is never up for a day."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "backup.lock"):
            if not keeping.has_one_since("daily", timedelta(days=1)):
                keeping.keep_backup("daily")
