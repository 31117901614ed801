"""Reads SQLite's database from a folder that is read-only or full."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import OperationalError, connection

from config.environment import SetupError


@contextmanager
def readable_database(scratch: Path) -> Iterator[None]:
    """SQLite reads in place if it has the log's index, as it does while a server runs.

    Otherwise it must make one, so the connection is turned to a copy under ``scratch``. Opening the
    file as immutable would need no copy, but would miss the moves in a log that a crash has left.
    """
    if connection.vendor != "sqlite" or _opens_in_place():
        yield
        return
    original = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".cardnight-") as folder:
        before = _files_of(original)
        for file in before:
            if not os.access(file, os.R_OK):
                raise SetupError(f"cannot read {file}. Check its permissions.")
            shutil.copyfile(file, Path(folder, file.name))
        if _files_of(original) != before:
            raise SetupError("the database changed while it was being copied. Try again.")
        connection.settings_dict["NAME"] = Path(folder, original.name)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = original


def _opens_in_place() -> bool:
    try:
        connection.introspection.table_names()
    except OperationalError:
        connection.close()
        return False
    return True


def _files_of(database: Path) -> dict[Path, tuple[int, int]]:
    """The database and its log, with the size and time of each."""
    files = [file for file in (database, Path(f"{database}-wal")) if file.exists()]
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in files}
