"""Moves SQLite's write-ahead log into the database file.

Before 3.51.3, SQLite can corrupt a database if one connection starts a checkpoint just as
another's commit resets the log. Automatic checkpoints are therefore off, and these ones ask for
the write lock, so that no commit overlaps them. If SQLite cannot get that lock in time, it
checkpoints without it, which leaves the risk small but not nil.
"""

import logging
import sqlite3
import threading
from pathlib import Path

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 1
LONGEST_LOG_BYTES = 4 * 1024 * 1024
SECONDS_TO_WAIT_FOR_READERS = 0.02


class Checkpointer(threading.Thread):
    def __init__(self, database: Path) -> None:
        super().__init__(name="checkpoints", daemon=True)
        self._database = database
        self._stopping = threading.Event()

    def run(self) -> None:
        log = self._database.with_name(f"{self._database.name}-wal")
        connection = sqlite3.connect(self._database, timeout=SECONDS_TO_WAIT_FOR_READERS)
        while not self._stopping.wait(SECONDS_BETWEEN_LOOKS):
            try:
                # While this connection stays open, no other is the last to close and checkpoint.
                connection.execute("PRAGMA schema_version").fetchall()
                if log.stat().st_size > LONGEST_LOG_BYTES:
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            except (sqlite3.Error, OSError) as error:
                logger.warning("The checkpoint failed, and will be tried again: %s", error)
        connection.close()

    def stop(self) -> None:
        self._stopping.set()
        self.join()
