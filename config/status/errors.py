"""The latest errors of every process that uses this data folder, kept in two small files."""

import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

LARGEST_FILE_BYTES = 128 * 1024
LONGEST_SUMMARY, LONGEST_TRACEBACK = 300, 4000
_JOB_ID = re.compile(r"\[[0-9a-f-]{36}\]")


@dataclass
class Entry:
    at: datetime
    is_error: bool
    """Otherwise it is a warning from the supervisor, of something that it has mended."""
    summary: str
    traceback: str
    times: int = 1


class RecentErrorsHandler(logging.Handler):
    """Python's rotating handler keeps its file open, so processes cannot share one."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.file = file

    def emit(self, record: logging.LogRecord) -> None:
        if not _is_worth_keeping(record):
            return
        try:
            summary, _, traceback = self.format(record).partition("\n")
            entry = {
                "at": record.created,
                "is_error": record.levelno >= logging.ERROR,
                "summary": _JOB_ID.sub("", summary)[:LONGEST_SUMMARY],
                "traceback": traceback[-LONGEST_TRACEBACK:],
            }
            # With no room on the disk, standard error still has it.
            with suppress(OSError):
                self._append(json.dumps(entry))
        except Exception:
            self.handleError(record)

    def _append(self, line: str) -> None:
        with suppress(OSError):
            if self.file.stat().st_size > LARGEST_FILE_BYTES:
                self.file.replace(_older(self.file))
        descriptor = os.open(self.file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "wb", buffering=0) as file:
            # The line break comes first, in case a full disk cut the last line short.
            file.write(f"\n{line}".encode())


def _is_worth_keeping(record: logging.LogRecord) -> bool:
    if record.name.startswith("django.security"):
        # Any stranger can cause these, as by asking for another host.
        return False
    if record.name.startswith(("celery.beat", "celery.worker.consumer")):
        # They fill the log while the queue is away, and the worker's check says that for as long.
        return False
    if getattr(record, "status_code", None) == 503:
        # It is said on purpose. If the monitors' own answer counted, it could never turn good.
        return False
    return record.levelno >= logging.ERROR or record.name == "config.server.supervisor"


def recent(file: Path, since: datetime) -> list[Entry]:
    """The newest first. Repeats are counted, and the last of them stands for all."""
    found: dict[str, Entry] = {}
    for entry in sorted(_entries(file), key=lambda entry: entry.at, reverse=True):
        if entry.at >= since and (newest := found.setdefault(entry.summary, entry)) is not entry:
            newest.times += 1
    return list(found.values())


def _entries(file: Path) -> Iterator[Entry]:
    for path in (_older(file), file):
        with suppress(OSError):
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError, KeyError):
                    fields = json.loads(line)
                    yield Entry(**fields | {"at": datetime.fromtimestamp(fields["at"], UTC)})


def _older(file: Path) -> Path:
    return file.with_name(f"{file.name}.1")
