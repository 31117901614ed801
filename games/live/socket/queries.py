"""Runs a socket's queries off the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django.conf import settings

# Channels closes its thread's connection after each call, and SQLite then reads its schema afresh,
# which takes longer than the queries. This thread keeps its connection. PostgreSQL has a pool.
_sqlite_thread = ThreadPoolExecutor(1, "sockets")
_T = TypeVar("_T")


async def query(job: Callable[..., _T], *arguments: Any) -> _T:
    # Asking ``connection`` for its vendor would leave a database wrapper with each socket.
    if "sqlite" in str(settings.DATABASES["default"]["ENGINE"]):
        return await sync_to_async(job, thread_sensitive=False, executor=_sqlite_thread)(*arguments)
    result: _T = await database_sync_to_async(job)(*arguments)
    return result
