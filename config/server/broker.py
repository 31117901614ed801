"""The default deployment's queue of jobs: kombu's SQLAlchemy transport, on a file of its own.

The database says what work is owed, and periodic jobs look for it. So a lost message only delays.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from celery import Celery
from kombu import Queue
from kombu.exceptions import OperationalError
from kombu.transport import sqlalchemy
from sqlalchemy import NullPool
from sqlalchemy.exc import DatabaseError

from config.server.write_lock import is_busy


class Transport(sqlalchemy.Transport):
    # As a transport option, this would be handed on to SQLAlchemy, which refuses it.
    polling_interval = 0.25
    # A damaged file then counts as a lost connection, and kombu makes a new one.
    connection_errors: Any = (DatabaseError,)

    def __init__(self, client: Any, **kwargs: Any) -> None:
        # A pooled connection would go on using a file that has been deleted.
        client.transport_options = {**client.transport_options, "poolclass": NullPool}
        super().__init__(client, **kwargs)


def start_empty(app: Celery, file: Path) -> None:
    """Making the queue now keeps the server and the worker from racing to do so."""
    discard(file)
    with _queue(app) as queue:
        queue.declare()


def is_damaged(file: Path) -> bool:
    """A file that was deleted comes back blank at its next use, so that counts too."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            return not has_tables or connection.execute("PRAGMA quick_check").fetchall() != [
                ("ok",)
            ]
    except sqlite3.Error as error:
        return not is_busy(error)


def discard(file: Path) -> None:
    """The next process to use it for the first time makes its tables, as a new worker does."""
    try:
        file.unlink(missing_ok=True)
    except PermissionError:
        # Windows deletes no file that is open. To SQLite, an empty file is as good as none.
        file.write_bytes(b"")


def count_waiting(app: Celery) -> int:
    """For Redis. If it does not answer, no job can be said to wait."""
    from redis import RedisError

    try:
        with _queue(app, socket_timeout=3) as queue:
            declared: Any = queue.queue_declare()
            return int(declared.message_count)
    except (OperationalError, RedisError):
        return 0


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
def _queue(app: Celery, **options: Any) -> Iterator[Queue]:
    with app.connection_for_write(transport_options=options) as connection:
        yield app.amqp.queues[app.conf.task_default_queue].bind(connection.default_channel)
