"""Knows a full disk when it sees one. Each library reports it in words of its own."""

import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

FULL_BELOW_BYTES = 256 * 1024
NEARLY_FULL_BELOW_BYTES = 100 * 1024**2
_POSTGRESQL_DISK_FULL = "53100"


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_full(folder: Path) -> bool:
    try:
        return free_bytes(folder) < FULL_BELOW_BYTES
    except OSError:
        return False


def is_to_blame(error: BaseException | None, folder: Path) -> bool:
    """Whether a full disk caused this error, or one that led to it."""
    for cause in _causes(error):
        sqlite = getattr(cause, "sqlite_errorname", "")
        if (
            getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
            or sqlite == "SQLITE_FULL"
            # This is all that SQLite says when there is no room for the log's index.
            or (sqlite.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and is_full(folder))
        ):
            return True
    return False


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
