"""What one process notes for the checks that run in another.

The notes are files in the data folder or, when scaled, keys in Redis. They are kept out of the
database, so that they take no write lock and can be read when it cannot. Any of them may be lost.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from importlib.metadata import version
from typing import Any, NamedTuple

from django.core.cache import caches
from django.utils import timezone

VERSION = version("cardnight")
"""Read once, so that it stays the running code's if another version is installed meanwhile."""
HEARTBEAT_IS_FRESH_FOR = timedelta(seconds=45)
STUCK_LOCK_IS_FRESH_FOR = timedelta(seconds=5)


def read(name: str) -> Any:
    with suppress(OSError):
        return caches["status"].get(name)
    return None


def write(name: str, value: Any, kept_for: timedelta | None = None) -> None:
    # The disk may be full, which has a check of its own.
    with suppress(OSError):
        caches["status"].set(name, value, kept_for.total_seconds() if kept_for else None)


class Heartbeat(NamedTuple):
    at: datetime
    unbroken_since: datetime
    version: str

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.at < HEARTBEAT_IS_FRESH_FOR


def last_heartbeat() -> Heartbeat | None:
    noted = read("heartbeat")
    return Heartbeat(*noted) if noted else None


def record_heartbeat() -> None:
    now, last = timezone.now(), last_heartbeat()
    write("heartbeat", (now, last.unbroken_since if last and last.is_fresh else now, VERSION))


def forget_heartbeat() -> None:
    with suppress(OSError):
        caches["status"].delete("heartbeat")


def record_stuck_lock() -> None:
    write("stuck-lock", True, STUCK_LOCK_IS_FRESH_FOR)


def lock_is_stuck() -> bool:
    return bool(read("stuck-lock"))
