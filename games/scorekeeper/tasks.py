from celery import shared_task

from games.scorekeeper import lifecycle


@shared_task
def close_forgotten_sheets() -> None:
    lifecycle.close_forgotten_sheets()
