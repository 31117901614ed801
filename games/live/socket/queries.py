"""Runs a socket's queries off the event loop."""

from collections.abc import Callable
from typing import Any, TypeVar

from channels.db import database_sync_to_async

_T = TypeVar("_T")


async def query(job: Callable[..., _T], *arguments: Any) -> _T:
    result: _T = await database_sync_to_async(job)(*arguments)
    return result
