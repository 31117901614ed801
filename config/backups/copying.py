"""Lets a slow reader of SQLite's database have a copy to itself.

While anyone reads one moment of the database, no checkpoint can get past that moment, and the log
only grows. The checkpoint that follows has all of it to move, with the tables waiting.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections


@contextmanager
def reading_a_copy(path: Path) -> Iterator[None]:
    """This thread's queries go to a copy at ``path``, which is deleted afterwards."""
    live = connections[DEFAULT_DB_ALIAS]
    own = live.copy()
    own.settings_dict["NAME"] = path
    try:
        live.ensure_connection()
        with closing(sqlite3.connect(path)) as target, live.wrap_database_errors:
            target.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF;")
            live.connection.backup(target)
        connections[DEFAULT_DB_ALIAS] = own
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = live
        own.close()
        path.unlink(missing_ok=True)
