"""Lets readers who wait in one queue share their reads."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from time import perf_counter
from typing import Any, TypeVar

MOST_READS_KEPT = 200

queued_since: ContextVar[float | None] = ContextVar("queued_since", default=None)
"""When this request arrived, if it writes nothing and is in the dashboards' one-thread lane."""

_Found = TypeVar("_Found")
_reads: dict[Hashable, tuple[float, Any]] = {}


def shared_read(key: Hashable, read: Callable[[], _Found]) -> _Found:
    """Any read that began after the request arrived will do. Do not change what it gives."""
    if (arrived_at := queued_since.get()) is None:
        return read()
    if key not in _reads or _reads[key][0] <= arrived_at:
        if len(_reads) >= MOST_READS_KEPT:
            _reads.clear()
        _reads[key] = perf_counter(), read()
    found: _Found = _reads[key][1]
    return found
