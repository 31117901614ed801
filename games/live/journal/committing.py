"""The one writer: commits all tables' changes in groups, off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from django.db import connection

from games.live.journal import loading, storing
from games.live.journal.announcing import announcer
from games.live.state.change import Change

# Channels gives all consumers one thread for their queries, where a slow one would stall play.
_writer = ThreadPoolExecutor(1, "journal")

Store = Callable[[Sequence[Change]], None]


class Journal:
    def __init__(self, store: Store | None = None) -> None:
        self._store = store or _store
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.get_running_loop()

    async def load(self, session_id: int) -> loading.Loaded:
        return await self._loop.run_in_executor(_writer, _load, session_id)

    def commit(self, change: Change) -> asyncio.Future[None]:
        """Done once the change is on disk. Whatever arrives meanwhile shares the next commit."""
        done = self._loop.create_future()
        self._waiting.append((change, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return done

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            changes = [change for change, _ in group]
            failures = await self._loop.run_in_executor(_writer, _write, self._store, changes)
            for (_, done), failure in zip(group, failures, strict=True):
                if not done.cancelled():
                    done.set_exception(failure) if failure else done.set_result(None)


def _load(session_id: int) -> loading.Loaded:
    try:
        return loading.load(session_id)
    except Exception:
        connection.close()
        raise


def _store(changes: Sequence[Change]) -> None:
    storing.store(changes)


def _write(store: Store, changes: Sequence[Change]) -> list[Exception | None]:
    try:
        store(changes)
    except Exception as failure:
        connection.close()
        if len(changes) == 1:
            return [failure]
        # One table's fault must not cost the others their moves.
        return [_write(store, [change])[0] for change in changes]
    announcer.announce(changes)
    return [None] * len(changes)


def kind_of(failure: Exception) -> str:
    """Its type and first line. PostgreSQL's later lines quote the row, hands and all."""
    return f"{type(failure).__name__}: {next(iter(str(failure).splitlines()), '')}"
