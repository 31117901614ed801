"""Moves SQLite's write-ahead log into the database file.

Before 3.51.3, SQLite can corrupt a database if one connection starts a checkpoint just as
another's commit resets the log. Automatic checkpoints are therefore off, and here one connection
holds the write lock while a second does the checkpoint. SQLite's own modes that take the lock will
not do: when they cannot get it in time, they carry on without it.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings

from config.server.write_lock import is_busy, write_lock

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 1
SECONDS_TO_WAIT_FOR_THE_LOCK = 1
PAUSES_FOR_READERS = (0, 0.002, 0.005)


def checkpoint(guard: sqlite3.Connection, copier: sqlite3.Connection) -> None:
    """Once all of the log is copied, the next commit starts it afresh and cuts the file short."""
    with write_lock(guard):
        for pause in PAUSES_FOR_READERS:
            time.sleep(pause)
            _, logged, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if copied == logged:
                return


class Checkpointer(threading.Thread):
    def __init__(self, database: Path) -> None:
        super().__init__(name="checkpoints", daemon=True)
        self._database = database
        self._stopping = threading.Event()

    def run(self) -> None:
        with closing(self._connect()) as guard, closing(self._connect()) as copier:
            while not self._stopping.wait(SECONDS_BETWEEN_LOOKS):
                try:
                    self._look(guard, copier)
                except (sqlite3.Error, OSError) as error:
                    if not is_busy(error):
                        logger.warning("The checkpoint failed, and will be tried again: %s", error)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._database, timeout=SECONDS_TO_WAIT_FOR_THE_LOCK)

    def _look(self, guard: sqlite3.Connection, copier: sqlite3.Connection) -> None:
        # Having read, this connection has the log open, so no other is the last to close and
        # checkpoint.
        copier.execute("PRAGMA schema_version").fetchall()
        log = self._database.with_name(f"{self._database.name}-wal")
        if log.stat().st_size > settings.SQLITE_LOG_BYTES:
            copier.execute("PRAGMA fullfsync=ON")
            checkpoint(guard, copier)

    def stop(self) -> None:
        self._stopping.set()
        self.join()
