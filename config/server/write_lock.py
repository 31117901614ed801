"""SQLite's one write lock, taken by connections that write nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def write_lock(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
    finally:
        connection.rollback()


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


class WriteLockProbe:
    def __init__(self, database: Path) -> None:
        self._connection = sqlite3.connect(database, timeout=0, check_same_thread=False)
        self._version: object = None

    def is_held_idly(self) -> bool:
        """Whether someone has the lock, though nothing was committed since this was last asked.

        While moves are being committed it never tries the lock, and so is in nobody's way.
        """
        try:
            before = self._version
            self._version = self._connection.execute("PRAGMA data_version").fetchall()
            if self._version == before:
                with write_lock(self._connection):
                    pass
        except sqlite3.Error as error:
            return is_busy(error)
        return False

    def close(self) -> None:
        self._connection.close()
