"""Looks at the database on behalf of all the pages that are open on this process.

That way a write by the worker, a command or another web process is noticed like any other, and
no lost message can leave a page behind.
"""

import asyncio
import contextvars
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import InterfaceError, OperationalError, connection

from games.freshness.subjects import SUBJECTS, Version

logger = logging.getLogger(__name__)

LAYER = "pages"
SECONDS_BETWEEN_LOOKS = 0.5

_thread = ThreadPoolExecutor(1, "watcher")


class Watcher:
    def __init__(self) -> None:
        self._watched: Counter[Version] = Counter()
        self._task: asyncio.Task[None] | None = None

    def add(self, version: Version) -> None:
        self._watched[version] += 1
        if self._task is None or self._task.done():
            # It outlives the socket that started it, and must not inherit its context.
            self._task = asyncio.create_task(self._watch(), context=contextvars.Context())

    def discard(self, version: Version) -> None:
        self._watched[version] -= 1
        if self._watched[version] <= 0:
            del self._watched[version]

    async def _watch(self) -> None:
        while self._watched:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            await self.look()

    async def look(self) -> None:
        """Only at what was watched before it began: a page drawn since may be ahead of it."""
        find = database_sync_to_async(outdated, thread_sensitive=False, executor=_thread)
        layer: Any = get_channel_layer(LAYER)
        for version in await find(list(self._watched)):
            await layer.group_send(version.group, {"type": "outdated", "version": version})


def outdated(versions: Iterable[Version]) -> list[Version]:
    by_subject = defaultdict(list)
    for version in versions:
        by_subject[version.subject].append(version)
    found = []
    for subject, watched in by_subject.items():
        try:
            current = set(SUBJECTS[subject].versions({version.pk for version in watched}))
        except (InterfaceError, OperationalError):
            # The database is away, as every page and table will say. The next look tries afresh.
            connection.close()
        except Exception:
            logger.exception("Pages about a %s cannot be kept up to date.", subject)
        else:
            found += [version for version in watched if version not in current]
    return found


watcher = Watcher()
