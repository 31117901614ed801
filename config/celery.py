"""The Celery application."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("cardnight")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.autodiscover_tasks(
    ["games.daily", "games.scorekeeper", "leagues.importing", "leagues.notices", "leagues.recaps"]
)
# The current app is otherwise per thread, and tasks are queued from many.
app.set_default()
