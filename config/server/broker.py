"""The default deployment's queue of jobs: kombu's SQLAlchemy transport, on a file of its own.

The database says what work is owed, and periodic jobs look for it. So a lost message only delays.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from celery import Celery
from kombu import Queue
from kombu.transport import sqlalchemy


class Transport(sqlalchemy.Transport):
    # As a transport option, this would be handed on to SQLAlchemy, which refuses it.
    polling_interval = 0.25


def start_empty(app: Celery, file: Path) -> None:
    """Making the queue now keeps the server and the worker from racing to do so."""
    file.unlink(missing_ok=True)
    with _queue(app) as queue:
        queue.declare()


def delete_delivered(app: Celery) -> None:
    """The transport only hides what it has delivered, until a purge.

    That takes waiting messages too, so it is left for next time if there is one.
    """
    with _queue(app) as queue:
        if waiting := queue.get():
            waiting.requeue()
        else:
            queue.purge()


@contextmanager
def _queue(app: Celery) -> Iterator[Queue]:
    with app.connection_for_write() as connection:
        yield app.amqp.queues[app.conf.task_default_queue].bind(connection.default_channel)
