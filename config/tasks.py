"""Upkeep of the default deployment."""

import sqlite3
from contextlib import closing

from celery import shared_task
from django.conf import settings


@shared_task
def delete_delivered_messages() -> None:
    """Celery's SQLAlchemy broker only hides a message that it has delivered."""
    if settings.BROKER_FILE.exists():
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=20)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
